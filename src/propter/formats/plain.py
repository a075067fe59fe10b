"""Users' text, made harmless to show."""

import re

_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def blanked(text: str) -> str:
    """Text of the same length, with spaces for line breaks, control codes and non-characters."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)
