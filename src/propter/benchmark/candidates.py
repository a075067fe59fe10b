"""The pairs that a benchmark scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from propter.document import Document, Event
from propter.gold import Gold, Pair


@dataclass(frozen=True, slots=True)
class Candidate:
    """Two events in text order."""

    gold: Gold
    first: Event
    second: Event

    @property
    def key(self) -> Pair:
        return frozenset((self.first.id, self.second.id))

    @property
    def causal(self) -> bool:
        return self.key in self.gold.links

    @property
    def scope(self) -> str:
        return "intra" if self.gold.within_sentence(self.first, self.second) else "inter"


def candidates_of(documents: Sequence[Document]) -> Iterator[Candidate]:
    """Every pair that the annotation decides."""
    for gold in map(Gold, documents):
        events = sorted(gold.document.events, key=lambda event: (event.start, event.end))
        for first, second in combinations(events, 2):
            if gold.decides(first, second):
                yield Candidate(gold, first, second)


def blinded(document: Document) -> Document:
    """What a system is shown of a test document: which pairs to judge, and no labels."""
    annotation = Gold(document).annotation
    listed = candidates_of([document]) if annotation.pairs == "listed" else ()
    asked = tuple((candidate.first.id, candidate.second.id) for candidate in listed)
    return replace(document, links=[], annotation=replace(annotation, negatives=asked))
