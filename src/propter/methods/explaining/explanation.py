"""The parts of an explanation, and the word heatmaps that any model has."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from propter.document import Document, Event, Link, Span
from propter.errors import InputError
from propter.extraction.extractor import Extractor
from propter.extraction.pieces import WORD
from propter.extraction.sentences import sentence_index, sentences_of
from propter.methods.presets import ONE_PASS

LONGEST_TEXT = 3000

Point = tuple[float, float]
Reading = dict[str, float]
"""Probabilities of one link, by name. The model's own comes first."""


@dataclass(frozen=True)
class Analogy:
    cosine: float
    sentence: str
    start: int
    end: int


@dataclass(frozen=True)
class Arrow:
    """From a pair's first event to its second, on two principal components."""

    label: str
    before: tuple[Point, Point]
    after: tuple[Point, Point]


@dataclass
class Explanation:
    document: Document
    link: Link
    method: str
    threshold: float
    probabilities: Reading = field(default_factory=dict)
    effects: dict[Span, Reading] = field(default_factory=dict)
    """How far each probability falls when a word is blanked out."""
    facts: dict[Event, list[str]] = field(default_factory=dict)
    analogies: dict[Event, list[Analogy]] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)

    def measure(self, read: Callable[[Iterable[Document]], list[Reading]], text: Document) -> None:
        """Fill in the probabilities, and the effect of each word in the events' sentences."""
        sentences = sentences_of(text)
        ends = self.link.cause, self.link.effect
        own = sorted({sentences[sentence_index(sentences, event.start)] for event in ends})
        words = [word.span() for span in own for word in WORD.finditer(text.text, *span)]
        text = replace(text, sentences=sentences)
        self.probabilities, *blanked = read([text, *(_blanked(text, word) for word in words)])
        for word, reading in zip(words, blanked, strict=True):
            self.effects[word] = {n: p - reading.get(n, 0) for n, p in self.probabilities.items()}


def explain_link(
    model: Extractor, text: str | Document, words: tuple[str, str] | None = None
) -> Explanation:
    """Explain the pair of events with these words, or else the pair that scores highest."""
    if len(text if isinstance(text, str) else text.text) > LONGEST_TEXT:
        raise InputError(f"explain takes a passage of at most {LONGEST_TEXT:,} characters")
    document = model.extract(text, threshold=0)
    links = document.links
    if words:
        document = model.extract(_with_events(document, words), threshold=0)
        wanted = sorted(word.lower() for word in words)
        links = [
            link
            for link in document.links
            if sorted([link.cause.text.lower(), link.effect.text.lower()]) == wanted
        ]
    if not links:
        raise InputError(
            "the two events are further apart than the model looks"
            if words
            else "the model found no pair of events to explain; name one with --pair"
        )
    link = max(links, key=lambda link: link.score or 0)
    explanation = Explanation(document, link, model.config.method, model.config.threshold)
    if model.config.method == ONE_PASS:
        explanation.measure(lambda texts: _read(model, link, texts), document)
    else:
        from propter.methods.explaining.pairwise import explain_pair

        explain_pair(model, explanation)
    return explanation


def _read(model: Extractor, link: Link, texts: Iterable[Document]) -> list[Reading]:
    ids = {link.cause.id, link.effect.id}
    scores = (
        next((one.score for one in document.links if {one.cause.id, one.effect.id} == ids), 0)
        for document in model.extract_many(texts, threshold=0)
    )
    return [{"link": score or 0} for score in scores]


def _with_events(document: Document, words: tuple[str, str]) -> Document:
    """Make events of the named words, where the model did not."""
    events = {(event.start, event.end): event for event in document.events}
    for word in words:
        pattern = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)", re.IGNORECASE)
        if not (word.strip() and (matches := list(pattern.finditer(document.text)))):
            raise InputError(f"the text does not have the word {word!r}")
        for match in matches:
            events.setdefault(match.span(), Event(f"@{match.span()}", *match.span(), match[0]))
    return replace(document, events=[events[span] for span in sorted(events)], links=[])


def _blanked(document: Document, word: Span) -> Document:
    """An underscore stands in for the word, and every offset stays as it is."""
    start, end = word
    text = document.text[:start] + "_".center(end - start) + document.text[end:]
    events = [replace(e, text=text[e.start : e.end], phrase=None) for e in document.events]
    return replace(document, text=text, events=events, links=[])
