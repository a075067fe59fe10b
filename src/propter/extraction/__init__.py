"""From text to events and links: the steps that training and inference share."""

import os

# ONNX Runtime reads this when it is first imported. Without it, it may report usage to its maker.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
