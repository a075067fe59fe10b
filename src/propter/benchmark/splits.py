"""Dividing a corpus into folds."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from propter.benchmark.candidates import Candidate, candidates_of
from propter.document import Document
from propter.errors import InputError
from propter.gold import Gold

Item = TypeVar("Item")

DEVELOPMENT_TOPICS = (37, 41)
TOPIC_FOLDS = ((1, 3, 4, 5), (7, 8, 12, 13), (14, 16, 18, 19), (20, 22, 23, 24), (30, 32, 33, 35))

_SEED = 0
_TIMEBANK_FOLDS = 10
_MECI_PARTS = 7


@dataclass(frozen=True)
class Fold:
    train: list[Document]
    dev: list[Document]
    """Chooses the epoch, the de-biasing weights and the thresholds."""
    test: list[Document]


def folds_of(corpus: str, split: str, documents: Sequence[Document]) -> list[Fold]:
    """The same folds for every method and seed."""
    divide = {"esl": _storyline, "ctb": _timebank, "meci": _meci}[corpus]
    folds = list(divide(split, list(documents)))
    if not all(part for fold in folds for part in (fold.train, fold.dev, fold.test)):
        hint = " (without a test folder, use --split development)" if split == "official" else ""
        raise InputError(f"this copy of the corpus lacks documents for the split {split!r}{hint}")
    return folds


def _storyline(split: str, documents: list[Document]) -> Iterator[Fold]:
    dev = [d for d in documents if d.meta["topic"] in DEVELOPMENT_TOPICS]
    rest = [d for d in documents if d.meta["topic"] not in DEVELOPMENT_TOPICS]
    count = len(TOPIC_FOLDS)
    if split == "third":
        parts = _dealt(rest, 3)
        yield Fold(parts[0], dev, _others(parts, 0))
    elif split == "pairs":
        pairs = _dealt(list(candidates_of(rest)), count)
        yield from (
            Fold(_listing(_others(pairs, n)), dev, _listing(pairs[n])) for n in range(count)
        )
    else:
        by_topic = [[d for d in rest if d.meta["topic"] in topics] for topics in TOPIC_FOLDS]
        parts = by_topic if split == "topics" else _dealt(rest, count)
        yield from (Fold(_others(parts, n), dev, parts[n]) for n in range(count))


def _timebank(split: str, documents: list[Document]) -> Iterator[Fold]:
    """The part before each test part is held out of training for development."""
    if split == "pairs":
        pairs = _dealt(list(candidates_of(documents)), _TIMEBANK_FOLDS)
        for n, test in enumerate(pairs):
            yield Fold(*map(_listing, (_others(pairs, n, n - 1), pairs[n - 1], test)))
    else:
        parts = _dealt(documents, _TIMEBANK_FOLDS)
        yield from (Fold(_others(parts, n, n - 1), parts[n - 1], p) for n, p in enumerate(parts))


def _meci(split: str, documents: list[Document]) -> Iterator[Fold]:
    train, dev, test = (
        [d for d in documents if d.meta.get("split") == name] for name in ("train", "dev", "test")
    )
    if split == "official":
        yield Fold(train, dev, test)
    else:
        parts = _dealt(train, _MECI_PARTS)
        yield Fold(_others(parts, 0), parts[0], dev)


def _dealt(items: list[Item], count: int) -> list[list[Item]]:
    shuffled = random.Random(_SEED).sample(items, len(items))
    return [shuffled[start::count] for start in range(count)]


def _others(parts: list[list[Item]], *left_out: int) -> list[Item]:
    skipped = {index % len(parts) for index in left_out}
    return [item for index, part in enumerate(parts) if index not in skipped for item in part]


def _listing(candidates: list[Candidate]) -> list[Document]:
    """Documents whose annotation decides these pairs and no others."""
    by_gold: dict[Gold, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        by_gold[candidate.gold].append(candidate)
    documents = []
    for gold, own in by_gold.items():
        links = [link for candidate in own for link in gold.links.get(candidate.key, ())]
        negatives = tuple((c.first.id, c.second.id) for c in own if not c.causal)
        annotation = replace(gold.annotation, pairs="listed", negatives=negatives)
        documents.append(replace(gold.document, links=links, annotation=annotation))
    return documents
