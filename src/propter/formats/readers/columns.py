"""Which column of a table holds the text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from propter.errors import InputError

SAMPLE_ROWS = 200
TEXT_NAMES = frozenset({"text", "body", "content", "description", "narrative"})

_PROSE_WORDS = 4


class NoTextError(InputError):
    """The table seems to hold no text at all."""


def plain_name(name: object) -> str:
    """A column's name without the differences that people don't mean."""
    return re.sub(r"[\s_-]+", " ", str(name)).strip().casefold()


def names_text(names: Iterable[object], wanted: str | None) -> bool:
    """Whether one of these is the name that was asked for, or else a usual name for text."""
    known = {plain_name(wanted)} if wanted else TEXT_NAMES
    return not known.isdisjoint(map(plain_name, names))


def is_prose(*cells: object) -> bool:
    counts = [len(c.split(maxsplit=100)) if isinstance(c, str) else 0 for c in cells]
    return bool(counts) and fmean(counts) >= _PROSE_WORDS


def text_column(sample: Sequence[Mapping[str, Any]], wanted: str | None) -> str:
    """The column that was asked for, or that is named "text", or the only one with prose."""
    names = list(dict.fromkeys(name for row in sample for name in row))
    if (wanted or "text") in names:
        return wanted or "text"
    found = [name for name in names if plain_name(name) == plain_name(wanted or "text")]
    if not found and wanted:
        raise NoTextError(f"no column is named {wanted!r}; there are {_listed(names)}")
    found = found or [name for name in names if _may_be_text(name, sample)]
    if not found:
        raise NoTextError(f"found no text among {_listed(names)}; name one with --text-column")
    if len(found) > 1:
        raise InputError(f"the text could be in {_listed(found)}; choose with --text-column")
    return found[0]


def _may_be_text(name: str, sample: Sequence[Mapping[str, Any]]) -> bool:
    cells = [row[name] for row in sample if row.get(name) not in (None, "")]
    is_named_so = plain_name(name) in TEXT_NAMES and any(isinstance(c, str) for c in cells)
    return is_named_so or is_prose(*cells)


def _listed(names: list[str]) -> str:
    shown = ", ".join(repr(name[:60]) for name in names[:30]) or "no columns"
    return shown + (f" and {len(names) - 30:,} more" if len(names) > 30 else "")
