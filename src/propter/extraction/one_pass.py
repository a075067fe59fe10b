"""Extraction with the one-pass model: one encoder pass over a window gives events and links."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from propter.document import Document, Event, Link, Phrase, Span
from propter.extraction.candidates import candidate_pairs
from propter.extraction.config import ModelConfig
from propter.extraction.decoding import decode_phrases, decode_triggers, link_scores
from propter.extraction.extractor import Extractor
from propter.extraction.parallel import ordered_map
from propter.extraction.pieces import Pieces
from propter.extraction.runtime import Runtime
from propter.extraction.windows import Indices, Window, windows_of, word_ranges


@dataclass(slots=True)
class _Findings:
    """What one window found. Found events have their offset as id until the document is whole."""

    events: list[Event] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)


class OnePassExtractor(Extractor):
    def __init__(self, config: ModelConfig, pieces: Pieces, runtime: Runtime) -> None:
        self.config = config
        self.pieces = pieces
        self.runtime = runtime

    def _extract(
        self, documents: Iterator[Document], threshold: float, workers: int
    ) -> Iterator[Document]:
        # The unit of work is the window, so that one long document uses every core too.
        findings: list[_Findings] = []
        for result in ordered_map(partial(self._run, threshold), self._tasks(documents), workers):
            document, found, is_last = result
            findings.append(found)
            if is_last:
                yield _assemble(document, findings)
                findings = []

    def _tasks(
        self, documents: Iterator[Document]
    ) -> Iterator[tuple[Document, Window | None, bool]]:
        for document in documents:
            windows = windows_of(document, self.pieces, self.config.windows)
            current = next(windows, None)
            for following in windows:
                yield document, current, False
                current = following
            yield document, current, True

    def _run(
        self, threshold: float, task: tuple[Document, Window | None, bool]
    ) -> tuple[Document, _Findings, bool]:
        document, window, is_last = task
        if window is None or (document.has_events and len(window.events()) < 2):
            return document, _Findings(), is_last
        return document, self._read(document, window, threshold), is_last

    def _read(self, document: Document, window: Window, threshold: float) -> _Findings:
        words, sentences = window.words(), window.sentence_of_word()
        vectors, tags = self.runtime.encode(*window.encoder_input(self.pieces))
        if document.has_events:
            events = window.events()
            triggers = word_ranges(words, [(event.start, event.end) for event in events])
        else:
            triggers, confidence = decode_triggers(tags, sentences, self.config.event_threshold)
        if not len(triggers):
            return _Findings()
        pairs = candidate_pairs(
            sentences[triggers[:, 0]], repeated=window.repeated, reach=self.config.windows.reach
        )
        # The graph needs at least one pair, even when only the phrases are wanted.
        asked = pairs if len(pairs) else np.zeros((1, 2), dtype=np.int64)
        logits, phrase_logits = self.runtime.relate(vectors, sentences, triggers, asked)
        if not document.has_events:
            phrases = _quotes(document.text, words, decode_phrases(phrase_logits, triggers))
            events = [
                Event(quote[0], *quote, Phrase(*phrase) if self.config.phrases else None, score)
                for quote, phrase, score in zip(
                    _quotes(document.text, words, triggers),
                    phrases,
                    confidence.astype(float).round(4).tolist(),
                    strict=True,
                )
            ]
        scores = link_scores(logits, self.config.calibration)
        links = [
            Link(events[a], events[b], score) if forward else Link(events[b], events[a], score)
            for (a, b), score, forward in zip(
                pairs.tolist(), scores, logits[:, 1] >= 0, strict=False
            )
            if score >= threshold
        ]
        # A repeated sentence keeps the events of its first reading, and gains any that link on.
        linked = {event.id for link in links for event in (link.cause, link.effect)}
        is_new = sentences[triggers[:, 0]] >= window.repeated
        kept = [
            event for event, new in zip(events, is_new, strict=True) if new or event.id in linked
        ]
        return _Findings(kept, links)


def _quotes(text: str, words: list[Span], ranges: Indices) -> list[tuple[int, int, str]]:
    spans = [(words[first][0], words[last][1]) for first, last in ranges.tolist()]
    return [(start, end, text[start:end]) for start, end in spans]


def _assemble(document: Document, findings: list[_Findings]) -> Document:
    events = list(document.events)
    links = [link for found in findings for link in found.links]
    if not document.has_events:
        by_offset: dict[str | int, Event] = {}
        for event in sorted((e for found in findings for e in found.events), key=lambda e: e.start):
            if not events or event.start >= events[-1].end:  # else two windows read one trigger
                events.append(replace(event, id=f"e{len(events)}"))
            by_offset[event.id] = events[-1]
        joined = {(by_offset[ln.cause.id], by_offset[ln.effect.id]): ln.score for ln in links}
        links = [Link(cause, effect, score) for (cause, effect), score in joined.items()]
    meta = dict(document.meta)
    return replace(
        document, events=events, links=links, meta=meta, annotation=None, events_given=True
    )
