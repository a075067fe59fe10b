"""One pass over one window: its events, and the links between them."""

from dataclasses import dataclass, field

import numpy as np

from propter.document import Document, Event, Link, Phrase, Span
from propter.extraction.candidates import candidate_pairs
from propter.extraction.config import ModelConfig
from propter.extraction.decoding import calibrated, decode_phrases, decode_triggers, link_scores
from propter.extraction.pieces import Pieces
from propter.extraction.runtime import Floats, Runtime
from propter.extraction.windows import Indices, Window, word_ranges

_PAIRS_AT_ONCE = 2048


@dataclass(slots=True)
class Findings:
    """An event that the model found has its offset as id, until the document is put together."""

    events: list[Event] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)


@dataclass
class WindowReader:
    config: ModelConfig
    pieces: Pieces
    runtime: Runtime

    def read(self, document: Document, window: Window, threshold: float) -> Findings:
        events = window.events()
        if document.has_events and len(events) < 2:
            return Findings()
        words, sentences = window.words(), window.sentence_of_word()
        vectors, tags = self.runtime.encode(*window.encoder_input(self.pieces))
        if document.has_events:
            triggers = word_ranges(words, [(event.start, event.end) for event in events])
        else:
            triggers, certainty = decode_triggers(tags, sentences, self.config.event_threshold)
        if not len(triggers):
            return Findings()
        homes = sentences[triggers[:, 0]]
        pairs = candidate_pairs(homes, repeated=window.repeated, reach=self.config.windows.reach)
        logits, phrase_logits = self._relate(vectors, sentences, triggers, pairs)
        if not document.has_events:
            phrases = decode_phrases(phrase_logits, triggers)
            events = self._events(document.text, words, triggers, phrases, certainty)
        links = self._links(events, pairs, logits, threshold)
        # A repeated sentence keeps the events of its first reading, and gains any that link on.
        linked = {event.id for link in links for event in (link.cause, link.effect)}
        fresh = (homes >= window.repeated).tolist()
        return Findings(
            [e for e, new in zip(events, fresh, strict=True) if new or e.id in linked], links
        )

    def _relate(
        self, vectors: Floats, sentences: Indices, triggers: Indices, pairs: Indices
    ) -> tuple[Floats, Floats]:
        # The graph needs a pair even when only phrases are wanted, and memory needs not too many.
        asked = pairs if len(pairs) else np.zeros((1, 2), dtype=np.int64)
        parts = [
            self.runtime.relate(vectors, sentences, triggers, asked[start : start + _PAIRS_AT_ONCE])
            for start in range(0, len(asked), _PAIRS_AT_ONCE)
        ]
        return np.concatenate([links for links, _ in parts])[: len(pairs)], parts[0][1]

    def _events(
        self, text: str, words: list[Span], triggers: Indices, phrases: Indices, certainty: Floats
    ) -> list[Event]:
        def quote(first: int, last: int) -> tuple[int, int, str]:
            start, end = words[first][0], words[last][1]
            return start, end, text[start:end]

        return [
            Event(
                words[trigger[0]][0],
                *quote(*trigger),
                phrase=Phrase(*quote(*phrase)) if self.config.phrases else None,
                score=round(score, 4),
            )
            for trigger, phrase, score in zip(
                triggers.tolist(), phrases.tolist(), certainty.tolist(), strict=True
            )
        ]

    def _links(
        self, events: list[Event], pairs: Indices, logits: Floats, threshold: float
    ) -> list[Link]:
        scores = calibrated(link_scores(logits), self.config.calibration)
        kept = scores >= threshold
        directed = np.where(logits[kept, 1:] >= 0, pairs[kept], pairs[kept, ::-1])
        return [
            Link(events[cause], events[effect], score)
            for (cause, effect), score in zip(directed.tolist(), scores[kept].tolist(), strict=True)
        ]
