"""What a labelled document says is true, and its verdicts on predictions."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from propter.document import Annotation, Document, Event, Link, Span
from propter.extraction.sentences import sentence_index, sentences_of

Pair = frozenset[str | int]


@dataclass(frozen=True, slots=True)
class Verdict:
    """One predicted link against the gold."""

    link: Link
    within_sentence: bool
    linked: bool
    """The gold links these events, one way or the other."""
    right: bool
    """And in this direction, or in none."""
    listed: bool
    """The gold lists the pair, as a link or as a negative."""


class Gold:
    """A labelled document, ready to judge predictions on the same text."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.annotation = document.annotation or Annotation()
        self.sentences = sentences_of(document)
        self.links: dict[Pair, list[Link]] = {}
        for link in document.links:
            if link.cause.id != link.effect.id:
                self.links.setdefault(_pair(link.cause, link.effect), []).append(link)
        self.negatives = {frozenset(ids) for ids in self.annotation.negatives} - self.links.keys()

    def within_sentence(self, first: Event, second: Event) -> bool:
        return self._sentence(first) == self._sentence(second)

    def decides(self, first: Event, second: Event) -> bool:
        """Whether the annotation says if this pair is causal."""
        pair, annotation = _pair(first, second), self.annotation
        if pair in self.links or pair in self.negatives:
            return True
        if not (annotation.covers(first.start) and annotation.covers(second.start)):
            return False
        if annotation.pairs == "sentence":
            return self.within_sentence(first, second)
        return annotation.pairs == "all"

    def decided_pairs(self) -> tuple[int, int]:
        """How many pairs `decides` holds for, within sentences and across them."""
        by_id = {event.id: event for event in self.document.events}
        covered = {name for name, event in by_id.items() if self.annotation.covers(event.start)}
        sizes = Counter(self._sentence(by_id[name]) for name in covered).values()
        within = sum(size * (size - 1) // 2 for size in sizes)
        across = len(covered) * (len(covered) - 1) // 2 - within
        complete = {
            True: self.annotation.pairs in ("all", "sentence"),
            False: self.annotation.pairs == "all",
        }
        counts = {True: within * complete[True], False: across * complete[False]}
        for pair in self.links.keys() | self.negatives:
            scope = len({self._sentence(by_id[name]) for name in pair}) == 1
            counts[scope] += not (complete[scope] and pair <= covered)
        return counts[True], counts[False]

    def match(self, events: list[Event]) -> dict[str | int, Event]:
        """Pair events one to one with gold events: the same span first, then any overlap."""
        free = {event.id: event for event in self.document.events}
        matches = {
            e.id: free.pop(e.id) for e in events if e.id in free and _span(free[e.id]) == _span(e)
        }
        by_span: dict[Span, Event] = {_span(event): event for event in free.values()}
        for event in events:
            if event.id not in matches and _span(event) in by_span:
                matches[event.id] = free.pop(by_span.pop(_span(event)).id)
        waiting = sorted(free.values(), key=_span, reverse=True)
        for event in sorted((e for e in events if e.id not in matches), key=_span):
            while waiting and waiting[-1].end <= event.start:
                waiting.pop()
            if waiting and waiting[-1].start < event.end:
                matches[event.id] = waiting.pop()
        return matches

    def judge(self, predicted: Document) -> Iterator[Verdict]:
        """A verdict on each predicted pair that the annotation decides, best score first."""
        matches = self.match(predicted.events)
        seen: set[Pair] = set()
        for link in sorted(predicted.links, key=lambda link: -(link.score or 0)):
            if _pair(link.cause, link.effect) in seen:
                continue
            seen.add(_pair(link.cause, link.effect))
            ends = [link.cause, link.effect]
            if any(end.id not in matches for end in ends) and self.annotation.events != "all":
                continue
            cause, effect = (matches.get(end.id) or _stranger(end) for end in ends)
            if self.decides(cause, effect):
                pair = _pair(cause, effect)
                truths = self.links.get(pair, [])
                right = any(not t.directed or (link.directed and t.cause == cause) for t in truths)
                listed = bool(truths) or pair in self.negatives
                yield Verdict(
                    link, self.within_sentence(cause, effect), bool(truths), right, listed
                )

    def _sentence(self, event: Event) -> int:
        return sentence_index(self.sentences, event.start)


def _pair(first: Event, second: Event) -> Pair:
    return frozenset((first.id, second.id))


def _span(event: Event) -> Span:
    return event.start, event.end


def _stranger(event: Event) -> Event:
    """A predicted event that matches none, under an id that no gold event has."""
    return Event(f"\0{event.id}", event.start, event.end, event.text)
