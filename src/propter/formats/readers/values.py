"""Cells of any type as plain JSON values."""

from typing import Any

import msgspec

_ENCODER = msgspec.json.Encoder(enc_hook=str)


def plain_values(value: object) -> Any:
    """Dates become ISO 8601, bytes base64, decimals strings, and NaN None."""
    return msgspec.json.decode(_ENCODER.encode(value))
