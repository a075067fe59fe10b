"""Every link of the results, held compactly enough for millions of them."""

from array import array
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from propter.document import Document, Event
from propter.errors import InputError
from propter.formats.plain import blanked
from propter.graph.names import Key, key_of
from propter.graph.wording import start_with_negation
from propter.graph.words import Merge

Numbers = NDArray[np.int32]
NAME, START, END, TRIGGER_START, TRIGGER_END = range(5)


class Mentions:
    """The links of distinct documents. Each array has a row for each link, in document order."""

    def __init__(self, documents: Iterable[Document], merge: Merge, threshold: float) -> None:
        self.merge, self._threshold = merge, threshold
        self.sources: list[Document] = []
        """The documents, without their events and links."""
        self.duplicates = 0
        self.names: list[str] = []
        self.keys: dict[Key, int] = {}
        """The number of each node."""
        self._name_numbers: dict[str, int] = {}
        self._nodes, self._rows, self._scores = array("i"), array("i"), array("d")
        self._read(documents)
        self._name_numbers.clear()
        rows = np.asarray(self._rows).reshape(-1, 12)
        self.source: Numbers = rows[:, 0].copy()
        self.directed: Numbers = rows[:, 1]
        self.events: Numbers = rows[:, 2:].reshape(-1, 2, 5)
        """The cause and the effect, indexed by `NAME` to `TRIGGER_END`."""
        self.score = np.asarray(self._scores)
        self.node_of_name: Numbers = np.asarray(self._nodes)

    def _read(self, documents: Iterable[Document]) -> None:
        texts: set[str] = set()
        extracted = False
        for document in documents:
            extracted = extracted or document.has_events
            if document.text in texts:
                self.duplicates += 1
                continue
            texts.add(document.text)
            self._add_links(document)
            self.sources.append(replace(document, events=[], links=[]))
        if self.sources and not extracted:
            raise InputError("these documents have no events yet: run `propter extract` on them")

    def _add_links(self, document: Document) -> None:
        named: dict[str | int, tuple[int, ...]] = {}
        for link in document.links:
            score = 1.0 if link.score is None else link.score
            if score < self._threshold:
                continue
            self._rows.extend((len(self.sources), link.directed))
            for event in (link.cause, link.effect):
                if event.id not in named:
                    named[event.id] = self._named(document.text, event)
                self._rows.extend(named[event.id])
            self._scores.append(score)

    def _named(self, text: str, event: Event) -> tuple[int, ...]:
        phrase = event.phrase or event
        start = start_with_negation(text, min(phrase.start, event.start))
        end = max(phrase.end, event.end)
        name = " ".join(blanked(text[start:end]).split())
        number = self._name_numbers.setdefault(name, len(self.names))
        if number == len(self.names):
            key = key_of(text[start : event.start], event.text, text[event.end : end], self.merge)
            self.names.append(name)
            self._nodes.append(self.keys.setdefault(key, len(self.keys)))
        return number, start, end, event.start, event.end
