"""From a tool's way of counting characters to code points."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace

from propter.errors import InputError
from propter.formats.annotations.markup import Region

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_SPACING = re.compile(r"\s|\\n")  # Label Studio quotes a line break as a backslash and an n


@dataclass(frozen=True, slots=True)
class Counting:
    utf16: bool = False
    skips_returns: bool = False
    """A Windows line ending counts as one."""
    origin: int = 0
    """1 where a byte order mark was counted."""

    def converter(self, text: str) -> Callable[[int], int]:
        changes = [(m.start(), 1) for m in _TWO_UNITS.finditer(text) if self.utf16]
        changes += [(m.start() + 1, -1) for m in re.finditer("\r\n", text) if self.skips_returns]
        starts, surpluses = [], [self.origin]
        for position, extra in sorted(changes):
            surpluses.append(surpluses[-1] + extra)
            starts.append(position + 1 + surpluses[-1])
        return lambda offset: offset - surpluses[bisect_right(starts, offset)]


QUOTED_COUNTINGS = [
    Counting(utf16, skips_returns) for skips_returns in (False, True) for utf16 in (False, True)
]
"""For tools that save each region's text, which settles how they counted."""


def in_code_points(
    text: str, regions: dict[str, Region], countings: list[Counting]
) -> dict[str, Region]:
    """Convert by the first counting under which every region fits the text."""
    misfits = []
    for counting in countings:
        convert = counting.converter(text)
        moved = {
            name: replace(
                region, fragments=tuple((convert(a), convert(b)) for a, b in region.fragments)
            )
            for name, region in regions.items()
        }
        misfits.append([name for name, region in moved.items() if not _fits(text, region)])
        if not misfits[-1]:
            return moved
    name = min(misfits, key=len)[0]
    region = regions[name]
    offsets = ";".join(f"{start}-{end}" for start, end in region.fragments)
    if region.quote is None:
        raise InputError(f"span {name!r} has offsets {offsets}, which are outside the text")
    raise InputError(
        f"span {name!r} says {region.quote[:60]!r}, but the text at {offsets} is "
        f"{_quoted(text, region)[:60]!r}; was the text changed after it was annotated?"
    )


def _fits(text: str, region: Region) -> bool:
    if not all(0 <= start <= end <= len(text) for start, end in region.fragments):
        return False
    found = _quoted(text, region)
    return region.quote in (None, found) or _SPACING.sub("", found) == _SPACING.sub(
        "", region.quote or ""
    )


def _quoted(text: str, region: Region) -> str:
    return " ".join(text[start:end] for start, end in region.fragments)
