"""Precision, recall and F1, counted only where the gold annotation says what is true."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from propter.document import Annotation, Document, Event, Link, Span
from propter.extraction.sentences import sentence_index, sentences_of

SCOPES = ("intra", "inter", "all")
Pair = frozenset[str | int]


@dataclass
class Counts:
    tp: int = 0
    fp: int = 0
    fn: int = 0
    pairs: int = 0
    """How many pairs of gold events the annotation decides."""

    @property
    def precision(self) -> float:
        return 100 * self.tp / max(self.tp + self.fp, 1)

    @property
    def recall(self) -> float:
        return 100 * self.tp / max(self.tp + self.fn, 1)

    @property
    def f1(self) -> float:
        return 200 * self.tp / max(2 * self.tp + self.fp + self.fn, 1)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.tp + other.tp, self.fp + other.fp, self.fn + other.fn, self.pairs + other.pairs
        )

    def as_dict(self) -> dict[str, float]:
        rates = {"precision": self.precision, "recall": self.recall, "f1": self.f1}
        return {name: round(rate, 2) for name, rate in rates.items()} | vars(self)


@dataclass
class LinkScores:
    intra: Counts = field(default_factory=Counts)
    inter: Counts = field(default_factory=Counts)

    @property
    def all(self) -> Counts:
        return self.intra + self.inter

    def scope(self, within_sentence: bool) -> Counts:
        return self.intra if within_sentence else self.inter

    def as_dict(self) -> dict[str, dict[str, float]]:
        return {scope: getattr(self, scope).as_dict() for scope in SCOPES}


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


@dataclass
class Scores:
    """Counts summed over documents. Rates are in percent."""

    documents: int = 0
    events: Counts = field(default_factory=Counts)
    undirected: LinkScores = field(default_factory=LinkScores)
    directed: LinkScores = field(default_factory=LinkScores)
    listed: Counts = field(default_factory=Counts)
    """Undirected, over the listed pairs of documents that list negatives (MECI's protocol)."""

    def add_events(self, gold: Gold, predicted: Document) -> None:
        if gold.annotation.events == "all":
            covers = gold.annotation.covers
            found = [event for event in predicted.events if covers(event.start)]
            wanted = {event.id for event in gold.document.events if covers(event.start)}
            hits = sum(event.id in wanted for event in gold.match(found).values())
            self.events += Counts(hits, len(found) - hits, len(wanted) - hits)

    def add_links(self, gold: Gold, predicted: Document) -> None:
        self.documents += 1
        verdicts = list(gold.judge(predicted))
        truths = [gold.within_sentence(ln.cause, ln.effect) for ln, *_ in gold.links.values()]
        for within, pairs in zip((True, False), gold.decided_pairs(), strict=True):
            here = [verdict for verdict in verdicts if verdict.within_sentence == within]
            for scores, hits in (
                (self.undirected, sum(verdict.linked for verdict in here)),
                (self.directed, sum(verdict.right for verdict in here)),
            ):
                counts = scores.scope(within)
                counts.tp += hits
                counts.fp += len(here) - hits
                counts.fn += truths.count(within) - hits
                counts.pairs += pairs
        if gold.negatives:
            hits = sum(verdict.linked for verdict in verdicts)
            wrong = sum(verdict.listed for verdict in verdicts) - hits
            self.listed += Counts(
                hits, wrong, len(truths) - hits, len(truths) + len(gold.negatives)
            )

    def as_dict(self) -> dict[str, object]:
        events = {name: value for name, value in self.events.as_dict().items() if name != "pairs"}
        links: dict[str, object] = {
            "undirected": self.undirected.as_dict(),
            "directed": self.directed.as_dict(),
        }
        if self.listed.pairs:
            links["listed"] = self.listed.as_dict()
        return {"documents": self.documents, "events": events, "links": links}


def score(gold: Iterable[Document], predicted: Iterable[Document]) -> Scores:
    """Score predictions that come in the same order as their gold documents."""
    scores = Scores()
    for labelled, prediction in zip(map(Gold, gold), predicted, strict=True):
        scores.add_events(labelled, prediction)
        scores.add_links(labelled, prediction)
    return scores


def _pair(first: Event, second: Event) -> Pair:
    return frozenset((first.id, second.id))


def _span(event: Event) -> Span:
    return event.start, event.end


def _stranger(event: Event) -> Event:
    """A predicted event that matches none, under an id that no gold event has."""
    return Event(f"\0{event.id}", event.start, event.end, event.text)
