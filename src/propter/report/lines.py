"""Breaking a document into lines, without splitting an event."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from propter.document import Document, Event
from propter.extraction.sentences import sentences_of


@dataclass(slots=True)
class Mark:
    """A highlighted stretch. Events that overlap share one."""

    start: int
    end: int
    events: list[Event]


@dataclass(slots=True)
class Line:
    start: int
    end: int
    marks: list[Mark] = field(default_factory=list)


def lines_of(document: Document, width: int) -> list[Line]:
    """Lines of about `width` characters that cover the text. Each sentence starts a new one."""
    marks = _marks(document.events)[::-1]
    lines = [Line(0, 0)]
    for end in _breaks(document, width):
        line = lines[-1]
        while marks and marks[-1].start < end:
            line.marks.append(marks.pop())
        line.end = end
        if not line.marks or line.marks[-1].end <= end:
            lines.append(Line(end, end))
    return lines[:-1]


def _marks(events: list[Event]) -> list[Mark]:
    marks: list[Mark] = []
    for event in sorted(events, key=lambda event: event.start):
        if marks and event.start < marks[-1].end:
            marks[-1].end = max(marks[-1].end, event.end)
            marks[-1].events.append(event)
        else:
            marks.append(Mark(event.start, event.end, [event]))
    return marks


def _breaks(document: Document, width: int) -> Iterator[int]:
    starts = [start for start, _ in sentences_of(document)[1:]]
    row = re.compile(rf".{{1,{width}}}(?:\s+|\Z)|.{{{width}}}", re.DOTALL)
    for start, end in zip([0, *starts], [*starts, len(document.text)], strict=True):
        yield from (found.end() for found in row.finditer(document.text, start, end))
