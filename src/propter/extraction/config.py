"""A model folder's config.json."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from propter.errors import ModelError

FORMAT_VERSION = 1
CONFIG_FILE = "config.json"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "model.safetensors"
ENCODER_GRAPH = "encoder.onnx"
HEAD_GRAPH = "head.onnx"

Positive = Annotated[int, msgspec.Meta(ge=1)]


class WindowSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    size: Positive = 160
    """Pieces in a window. Two sentences share a window even if they exceed this."""
    overlap: Positive = 1
    """Sentences that a window repeats from the one before."""
    reach: Annotated[int, msgspec.Meta(ge=0)] = 3
    """How many sentences apart the events of a pair may be."""
    longest_sentence: Annotated[int, msgspec.Meta(ge=8)] = 250
    """Pieces. Twice this must fit the encoder."""


class ModelConfig(msgspec.Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    method: str = "one-pass"
    encoder_name: str
    threshold: float = 0.5
    event_threshold: float = 0.5
    calibration: tuple[float, float] = (1.0, 0.0)
    """Slope and intercept, on the log-odds of a link."""
    phrases: bool = False
    """Whether the training data taught the model to find phrases."""
    language: str | None = None
    """Set for a model that was taught to find nothing in any other language."""
    windows: WindowSettings = WindowSettings()
    encoder: dict[str, Any]
    """The Hugging Face config of the encoder."""
    options: dict[str, Any] = {}
    """What a method needs beyond the above."""

    def save(self, folder: Path) -> None:
        (folder / CONFIG_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(self)) + b"\n")


class _Versioned(msgspec.Struct):
    format_version: int


def read_config(folder: Path) -> ModelConfig:
    try:
        content = (folder / CONFIG_FILE).read_bytes()
        version = msgspec.json.decode(content, type=_Versioned).format_version
        if version > FORMAT_VERSION:
            raise ModelError(
                f"{folder} has model format {version}, and this propter reads up to "
                f"{FORMAT_VERSION}. Upgrade propter."
            )
        return msgspec.json.decode(content, type=ModelConfig)
    except (OSError, msgspec.DecodeError) as error:
        raise ModelError(f"{folder} is not a propter model folder: {error}") from error
