"""The names in a document's `meta` that propter fills in."""

from collections.abc import Collection
from typing import Any

SOURCE = "source"
PAGE_STARTS = "page_starts"
SHEET = "sheet"


def set_aside(
    fields: dict[str, Any], taken: Collection[str] = (SOURCE, PAGE_STARTS)
) -> dict[str, Any]:
    """A user's fields, with "input_" in front of each name that is taken."""

    def free(name: str) -> str:
        name = f"input_{name}"
        return free(name) if name in fields or name in taken else name

    return {free(name) if name in taken else name: value for name, value in fields.items()}
