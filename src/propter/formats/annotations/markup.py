"""What people marked in one text, before any label is given a meaning."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from propter.document import Span

Omissions = Counter[str]
"""What a reader left out, by a description that the user is shown."""


@dataclass(frozen=True, slots=True)
class Region:
    """A marked stretch of text. A discontinuous one has several fragments."""

    label: str | None
    fragments: tuple[Span, ...]
    quote: str | None = None
    """The text that the tool saved beside the offsets."""


@dataclass(frozen=True, slots=True)
class Relation:
    label: str
    head: str
    tail: str
    direction: Literal["label", "roles", "none"] = "label"
    """What says which end is the cause. With "roles", it is the head whatever the label."""
    negated: bool = False


@dataclass(slots=True)
class Markup:
    id: str | int | None
    text: str
    regions: dict[str, Region]
    relations: list[Relation]
    meta: dict[str, Any] = field(default_factory=dict)
