"""From what people marked to documents that a model can learn from."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from propter.document import Annotation, Document, Event, Link, Phrase, Span
from propter.errors import InputError, located
from propter.formats.annotations.coverage import (
    events_covered,
    is_decided,
    pairs_covered,
    spans_covered,
)
from propter.formats.annotations.labels import Guidelines, Meaning
from propter.formats.annotations.markup import Markup, Omissions, Region
from propter.formats.annotations.splitting import split_markup

_Pairs = dict[Meaning, list[tuple[Event, Event]]]


class Interpreter:
    """Reads one project's markup, and keeps count of what it made of each label."""

    def __init__(self, guidelines: Guidelines, omitted: Omissions) -> None:
        self.guidelines = guidelines
        self.omitted = omitted
        self.labels: dict[Meaning, Counter[str]] = {meaning: Counter() for meaning in Meaning}
        self.covered = Annotation()

    def documents(self, markups: Sequence[Markup]) -> list[Document]:
        self._settle_unlabelled({r.label for markup in markups for r in markup.relations})
        drafts = [self._draft(part) for markup in markups for part in self._parts(markup)]
        documents = [document for document, _ in drafts]
        self.covered = Annotation(
            events=self.guidelines.events or events_covered(documents),
            pairs=self.guidelines.pairs or pairs_covered(documents),
        )
        for document, pairs in drafts:
            document.annotation = _annotation(document, pairs, self.covered)
        return documents

    def _settle_unlabelled(self, labels: set[str]) -> None:
        """An arrow with no label is a cause in a project that draws no other kind."""
        meanings = {self.guidelines.meaning(label) for label in labels if label}
        if meanings <= {Meaning.CAUSES} and self.guidelines.meaning("") is Meaning.UNMAPPED:
            self.guidelines = replace(self.guidelines, cause=[*self.guidelines.cause, ""])

    def _parts(self, markup: Markup) -> list[Markup]:
        with located(f"document {markup.id!r}"):
            for relation in markup.relations:
                for end in (relation.head, relation.tail):
                    if end not in markup.regions:
                        raise InputError(f"a relation points to {end!r}, which is not a span")
            separator = self.guidelines.split_at
            return [markup] if separator is None else split_markup(markup, separator)

    def _draft(self, markup: Markup) -> tuple[Document, _Pairs]:
        events = dict(self._events(markup))
        pairs: _Pairs = defaultdict(list)
        for relation in markup.relations:
            if relation.head in events and relation.tail in events:
                meaning = self.guidelines.read(relation)
                pairs[meaning].append((events[relation.head], events[relation.tail]))
                self.labels[meaning][relation.label + " (negated)" * relation.negated] += 1
            else:
                self.omitted["relations of spans that are left out"] += 1
        links = [Link(head, tail) for head, tail in pairs[Meaning.CAUSES]]
        links += [Link(tail, head) for head, tail in pairs[Meaning.CAUSED_BY]]
        links += [Link(head, tail, directed=False) for head, tail in pairs[Meaning.UNDIRECTED]]
        ordered = sorted(set(events.values()), key=lambda event: (event.start, event.end))
        links = list(dict.fromkeys(links))
        return Document(
            markup.text, markup.id, ordered, links, markup.meta, events_given=True
        ), pairs

    def _events(self, markup: Markup) -> Iterator[tuple[str, Event]]:
        """Regions on the same words, as when one is both a Cause and an Effect, are one event."""
        by_words: dict[object, Event] = {}
        for name, region in markup.regions.items():
            if not self.guidelines.is_event(region.label):
                self.omitted[f"spans labelled {region.label!r}"] += 1
            elif event := _event(name, markup.text, region):
                yield name, by_words.setdefault((event.start, event.end, event.phrase), event)
            else:
                self.omitted["blank spans"] += 1


def _annotation(document: Document, pairs: _Pairs, covered: Annotation) -> Annotation:
    """An unmapped label may well be causal, so its pair must stay undecided.

    Leaving one end out of the annotated spans does that, unless links need both ends.
    """
    links = [(link.cause, link.effect) for link in document.links]
    settled = set(map(frozenset, (*links, *pairs[Meaning.NOT_CAUSAL])))
    linked = {end for pair in links for end in pair}
    doubtful = [
        next((end for end in reversed(pair) if end not in linked), None)
        for pair in pairs[Meaning.UNMAPPED]
        if frozenset(pair) not in settled
    ]
    if None in doubtful and covered.pairs != "none":
        covered, doubtful = replace(covered, pairs="listed"), []
    causal = set(map(frozenset, links))
    negatives = {
        (head.id, tail.id): None
        for head, tail in pairs[Meaning.NOT_CAUSAL]
        if head != tail
        and frozenset((head, tail)) not in causal
        and not is_decided(document.text, head, tail, covered)
    }
    spans = spans_covered(document, [event for event in doubtful if event])
    return replace(covered, spans=spans, negatives=tuple(negatives))


def _event(name: str, text: str, region: Region) -> Event | None:
    """The longest fragment is the trigger. Where there are several, the phrase spans them all."""
    fragments: list[Span] = []
    for start, end in sorted(region.fragments):
        quote = text[start:end]
        start, end = end - len(quote.lstrip()), start + len(quote.rstrip())
        if start < end:
            if fragments and not text[fragments[-1][1] : start].strip():  # cut by a line break
                start = fragments.pop()[0]
            fragments.append((start, end))
    if not fragments:
        return None
    start, end = max(reversed(fragments), key=lambda span: span[1] - span[0])
    first, last = fragments[0][0], fragments[-1][1]
    phrase = Phrase(first, last, text[first:last]) if len(fragments) > 1 else None
    return Event(name, start, end, text[start:end], phrase, type=region.label)
