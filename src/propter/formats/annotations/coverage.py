"""How much was annotated. No tool records it, so it is judged from the labels, with caution."""

import re
from collections.abc import Sequence
from statistics import median
from typing import Literal

from propter.document import Annotation, Document, Event, Span

_MOST_WORDS_IN_A_TRIGGER = 3
_MOST_WORDS_FOR_EACH_EVENT = 12
_LEAST_SHARE_UNLINKED = 0.2
_LEAST_SHARE_ACROSS_SENTENCES = 0.05
_LONGEST_UNMARKED_ENDING = 500
_SENTENCE_BREAK = re.compile(r"[.!?][\"'”)]*\s+[\"'“(]*[A-Z]|\n\s*\n|。")


def events_covered(documents: Sequence[Document]) -> Literal["all", "linked", "none"]:
    """People marked all events if they marked them densely, linked or not, and nothing else."""
    events = [event for document in documents for event in document.events]
    if not events or median(len(e.text.split()) for e in events) > _MOST_WORDS_IN_A_TRIGGER:
        return "none"
    linked = [
        event
        for document in documents
        for event in {end for link in document.links for end in (link.cause, link.effect)}
    ]
    words = sum(len(d.text[: _read_up_to(d)].split()) for d in documents)
    is_dense = words <= _MOST_WORDS_FOR_EACH_EVENT * len(events)
    has_unlinked = len(events) - len(linked) >= _LEAST_SHARE_UNLINKED * len(events)
    # A span label that no link ever touches, such as Person, may not be an event.
    only_events = {event.type for event in events} == {event.type for event in linked}
    return "all" if is_dense and has_unlinked and only_events else "linked"


def pairs_covered(documents: Sequence[Document]) -> Literal["all", "sentence", "listed"]:
    """People looked across sentences if they found links there."""
    crossing = [
        _crosses_sentences(d.text, ln.cause, ln.effect) for d in documents for ln in d.links
    ]
    if not crossing:
        return "listed"
    return "all" if sum(crossing) >= _LEAST_SHARE_ACROSS_SENTENCES * len(crossing) else "sentence"


def spans_covered(document: Document, doubtful: Sequence[Event]) -> tuple[Span, ...] | None:
    """The text without a long unmarked ending, and without the `doubtful` events."""
    spans, position = [], 0
    for event in sorted(doubtful, key=lambda event: event.start):
        spans.append((position, event.start))
        position = max(position, event.end)
    spans.append((position, _read_up_to(document)))
    if spans == [(0, len(document.text))]:
        return None
    return tuple((start, end) for start, end in spans if start < end)


def is_decided(text: str, one: Event, other: Event, covered: Annotation) -> bool:
    """Whether silence already says that the pair is not causal."""
    if covered.pairs == "sentence":
        return not _crosses_sentences(text, one, other)
    return covered.pairs == "all"


def _read_up_to(document: Document) -> int:
    last = max((event.end for event in document.events), default=len(document.text))
    return last if len(document.text) - last > _LONGEST_UNMARKED_ENDING else len(document.text)


def _crosses_sentences(text: str, one: Event, other: Event) -> bool:
    """A rough test, which is enough for counting."""
    first, second = sorted((one, other), key=lambda event: event.start)
    return bool(_SENTENCE_BREAK.search(text, first.end - 1, second.start + 1))
