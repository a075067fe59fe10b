"""Extraction with the one-pass model: a document's windows are read apart, then put together."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from propter.document import Document, Event, Link
from propter.extraction.config import ModelConfig
from propter.extraction.extractor import Extractor
from propter.extraction.parallel import ordered_map
from propter.extraction.pieces import Pieces
from propter.extraction.reading import Findings, WindowReader
from propter.extraction.runtime import Runtime
from propter.extraction.windows import Window, windows_of

_LETTERS_FOR_AN_EVENT = 200  # English prose has one in about 40
_log = logging.getLogger("propter")


class _Task(NamedTuple):
    """The unit of work is the window, so that one long document uses every core too."""

    document: Document
    window: Window | None
    is_last: bool


class OnePassExtractor(Extractor):
    def __init__(self, config: ModelConfig, pieces: Pieces, runtime: Runtime) -> None:
        self.config = config
        self.reader = WindowReader(config, pieces, runtime)

    def _extract(
        self, documents: Iterator[Document], threshold: float, workers: int
    ) -> Iterator[Document]:
        def read(task: _Task) -> tuple[_Task, Findings]:
            if task.window is None:
                return task, Findings()
            return task, self.reader.read(task.document, task.window, threshold)

        findings: list[Findings] = []
        for task, found in ordered_map(read, self._tasks(documents), workers):
            findings.append(found)
            if task.is_last:
                document = _assemble(task.document, findings)
                if not task.document.has_events:
                    self._warn_if_unreadable(document)
                yield document
                findings = []

    def _warn_if_unreadable(self, document: Document) -> None:
        enough = _LETTERS_FOR_AN_EVENT * (2 * len(document.events) + 1)
        text, language = document.text, self.config.language
        if language and len(text) > enough and sum(map(str.isalpha, text)) > enough:
            name = text[:30] if document.id is None else document.id
            _log.warning(
                "%r: almost no events found; the model reads only %s prose", name, language
            )

    def _tasks(self, documents: Iterator[Document]) -> Iterator[_Task]:
        for document in documents:
            windows = windows_of(document, self.reader.pieces, self.config.windows)
            current = next(windows, None)
            for following in windows:
                yield _Task(document, current, is_last=False)
                current = following
            yield _Task(document, current, is_last=True)


def _assemble(document: Document, findings: list[Findings]) -> Document:
    events = list(document.events)
    links = [link for found in findings for link in found.links]
    if not document.has_events:
        events, links = _numbered([event for found in findings for event in found.events], links)
    meta = dict(document.meta)
    return replace(
        document, events=events, links=links, meta=meta, annotation=None, events_given=True
    )


def _numbered(found: list[Event], links: list[Link]) -> tuple[list[Event], list[Link]]:
    """Give events their ids in text order. Where two windows read one trigger, keep it once."""
    events: list[Event] = []
    renamed: dict[str | int, Event] = {}
    for event in sorted(found, key=lambda event: event.start):
        if not events or event.start >= events[-1].end:
            events.append(
                Event(
                    f"e{len(events)}", event.start, event.end, event.text, event.phrase, event.score
                )
            )
        renamed[event.id] = events[-1]
    moved = (Link(renamed[link.cause.id], renamed[link.effect.id], link.score) for link in links)
    unique = {(ln.cause.id, ln.effect.id): ln for ln in moved if ln.cause is not ln.effect}
    return events, list(unique.values())
