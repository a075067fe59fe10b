"""Counts of labelled data, and the faults that would spoil training or a score."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from propter.document import Document, Event
from propter.gold import Gold

_SPLIT_FOLDERS = {"train", "dev", "development", "valid", "validation", "test"}


@dataclass(frozen=True, slots=True)
class Problem:
    kind: str
    data: str
    document: str | int
    """The document's id, or else its number in the data."""
    detail: str


def count(documents: Sequence[Document]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for document in documents:
        gold, links = Gold(document), document.links
        within = sum(gold.within_sentence(link.cause, link.effect) for link in links)
        totals.update(
            documents=1,
            documents_without_links=int(not links),
            sentences=len(gold.sentences),
            words=len(document.text.split()),
            events=len(document.events),
            links=len(links),
            links_within_sentences=within,
            links_across_sentences=len(links) - within,
            links_without_direction=sum(not link.directed for link in links),
            decided_pairs=sum(gold.decided_pairs()),
        )
    return dict(totals)


def find_problems(data: Mapping[str, Sequence[Document]]) -> Iterator[Problem]:
    """`data` holds the documents of each file or folder, by its name."""
    first_seen: dict[str, tuple[str, str | int]] = {}
    for name, documents in data.items():
        for number, document in enumerate(documents, 1):
            label = number if document.id is None else document.id
            for kind, detail in (*_link_problems(document), *_event_problems(document)):
                yield Problem(kind, name, label, detail)
            split, wording = _split(name, document), _wording(document.text)
            if wording in first_seen:
                other_split, other = first_seen[wording]
                kind = "repeated document" if other_split == split else "document in two splits"
                yield Problem(kind, name, label, f"same text as {other!r} in {other_split}")
            else:
                first_seen[wording] = split, label


def _link_problems(document: Document) -> Iterator[tuple[str, str]]:
    negatives = document.annotation.negatives if document.annotation else ()
    not_causal = set(map(frozenset, negatives))
    directed = set()
    for link in document.links:
        cause, effect = link.cause, link.effect
        both = f"{_shown(cause)} and {_shown(effect)}"
        if (cause.start, cause.end) == (effect.start, effect.end):
            yield "self-link", f"{_shown(cause)} causes itself"
        elif link.directed and (effect.id, cause.id) in directed:
            yield "conflicting directions", f"{both} each cause the other"
        if frozenset((cause.id, effect.id)) in not_causal:
            yield "conflicting labels", f"{both} are linked, and listed as not causal"
        if link.directed:
            directed.add((cause.id, effect.id))


def _event_problems(document: Document) -> Iterator[tuple[str, str]]:
    if not document.has_events:
        yield "not labelled", "it has no `events`"
    text = document.text
    for event in document.events:
        cuts_a_word = _is_inside_word(text, event.start) or _is_inside_word(text, event.end)
        if cuts_a_word or event.text != event.text.strip():
            before, after = (
                text[max(0, event.start - 15) : event.start],
                text[event.end : event.end + 15],
            )
            marked = f"{before}[{event.text[:60]}]{after}"
            yield "offset misses a word boundary", f"event {event.id!r}: {marked!r}"


def _is_inside_word(text: str, offset: int) -> bool:
    """Never in scripts like Chinese, which put no spaces between words."""
    return 0 < offset < len(text) and all(
        unicodedata.category(character)[0] in "LMN"
        and unicodedata.east_asian_width(character) != "W"
        for character in text[offset - 1 : offset + 1]
    )


def _split(name: str, document: Document) -> str:
    """One file may hold several splits, named by `meta.split` or by a folder in the id."""
    folders = PurePosixPath(str(document.id).lower()).parts[:-1]
    inner = document.meta.get("split") or next((f for f in folders if f in _SPLIT_FOLDERS), None)
    return f"{name} (split {inner!r})" if inner else name


def _wording(text: str) -> str:
    """The same for copies that differ only in spacing, letter case or Unicode form."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _shown(event: Event) -> str:
    return f"{event.text[:40]!r} ({event.id!r})"
