"""Precision, recall and F1, counted only where the gold annotation says what is true."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from propter.document import Document
from propter.gold import Gold

SCOPES = ("intra", "inter", "all")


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
