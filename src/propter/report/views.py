"""The report's documents, drawn with their arcs and compressed."""

import base64
import gzip
from typing import Any

import numpy as np

from propter.document import Document, Event, Link, Phrase
from propter.graph.mentions import END, START, TRIGGER_START, Mentions
from propter.report.arcs import unstyled_arcs

VIEW_BYTES = 2_500_000
_STRIDE, _OVERLAP = 12_000, 2_000  # characters: a long document is shown in excerpts
_LENGTH = _STRIDE + 2 * _OVERLAP


class Views:
    """Holds the documents that are asked for first, up to `VIEW_BYTES`."""

    def __init__(self, mentions: Mentions) -> None:
        self.packed: list[str] = []
        self._mentions = mentions
        self._numbers: dict[tuple[int, int], int] = {}
        self._room = VIEW_BYTES

    def of(self, row: int) -> dict[str, Any]:
        """Which view shows a link, and where its triggers start there."""
        source, events = int(self._mentions.source[row]), self._mentions.events[row]
        is_long = len(self._mentions.sources[source].text) > _LENGTH
        start = max(0, int(events[:, START].min()) // _STRIDE * _STRIDE - _OVERLAP) * is_long
        if (source, start) not in self._numbers:
            if self._room <= 0:
                return {}
            html = unstyled_arcs(self._excerpt(source, start), width=120)
            html = f'<p class="note">An excerpt, from character {start:,}.</p>' * is_long + html
            self._numbers[source, start] = len(self.packed)
            self.packed.append(base64.b64encode(gzip.compress(html.encode(), 6, mtime=0)).decode())
            self._room -= len(self.packed[-1])
        marks = (events[:, TRIGGER_START] - start).tolist()
        return {"view": self._numbers[source, start], "marks": marks}

    def _excerpt(self, source: int, start: int) -> Document:
        """A stretch of a document, with the links that lie inside it."""
        mentions = self._mentions
        text = mentions.sources[source].text[start : start + _LENGTH]
        first, last = np.searchsorted(mentions.source, np.array([source, source + 1], np.int32))
        spans = mentions.events[first:last] - start
        inside = ((spans[:, :, START] >= 0) & (spans[:, :, END] <= len(text))).all(axis=1)
        events: dict[str | int, Event] = {}
        links = []
        for index in np.flatnonzero(inside):
            pair = (_event(text, *offsets) for offsets in spans[index, :, START:].tolist())
            cause, effect = (events.setdefault(event.id, event) for event in pair)
            score, directed = mentions.score[first + index], mentions.directed[first + index]
            links.append(Link(cause, effect, float(score), bool(directed)))
        return Document(text, events=list(events.values()), links=links)


def _event(text: str, left: int, right: int, start: int, end: int) -> Event:
    return Event(
        f"{start}-{end}", start, end, text[start:end], Phrase(left, right, text[left:right])
    )
