"""A document's candidate pairs. They are built from the text alone, and labelled afterwards."""

import hashlib
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from propter.document import Document, Event, Span
from propter.extraction.candidates import candidate_pairs
from propter.extraction.config import WindowSettings
from propter.extraction.pieces import Pieces
from propter.extraction.windows import Sentence, windows_of, word_ranges
from propter.gold import Gold

Ids = tuple[int, ...]

_WHOLE_DOCUMENT = WindowSettings(size=sys.maxsize)


@dataclass(frozen=True, slots=True)
class Mention:
    """An event in its sentence."""

    event: Event
    sentence: str
    sentence_start: int
    ids: Ids
    """The sentence's pieces."""
    span: Span
    """Where the event lies among them."""
    identity: int
    """Equal for the same word of the same sentence, in whichever document."""


@dataclass(frozen=True, slots=True)
class Pair:
    """`first` comes first in the text."""

    first: Mention
    second: Mention

    @property
    def within_sentence(self) -> bool:
        return self.first.sentence_start == self.second.sentence_start


@dataclass(frozen=True)
class Labelled:
    pairs: list[Pair]
    labels: NDArray[np.bool_]
    wanted: int
    """The number of gold links, including those out of reach."""

    @classmethod
    def of(cls, documents: Iterable[Document], pieces: Pieces, reach: int) -> "Labelled":
        pairs, labels, wanted = [], [], 0
        for gold in map(Gold, documents):
            wanted += len(gold.links)
            for pair in decided_pairs(gold, pieces, reach):
                pairs.append(pair)
                labels.append(frozenset((pair.first.event.id, pair.second.event.id)) in gold.links)
        return cls(pairs, np.array(labels, dtype=bool), wanted)


def pairs_of(document: Document, pieces: Pieces, reach: int) -> Iterator[Pair]:
    recent: deque[list[Mention]] = deque(maxlen=reach + 1)
    for window in windows_of(document, pieces, _WHOLE_DOCUMENT):
        for sentence in window.sentences:
            recent.append(list(_mentions(document.text, sentence)))
            mentions = list(chain.from_iterable(recent))
            sentences = np.repeat(np.arange(len(recent)), list(map(len, recent)))
            for a, b in candidate_pairs(sentences, repeated=len(recent) - 1, reach=reach).tolist():
                yield Pair(mentions[a], mentions[b])


def decided_pairs(gold: Gold, pieces: Pieces, reach: int) -> list[Pair]:
    """The pairs of which the annotation says whether they are causal."""
    pairs = pairs_of(gold.document, pieces, reach)
    return [pair for pair in pairs if gold.decides(pair.first.event, pair.second.event)]


def fingerprint(*numbers: Ids) -> int:
    """A 64-bit hash that is the same in every process."""
    digest = hashlib.blake2b(repr(numbers).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def _mentions(text: str, sentence: Sentence) -> Iterator[Mention]:
    ids = tuple(chain.from_iterable(sentence.pieces))
    starts = [0, *accumulate(map(len, sentence.pieces))]
    start = sentence.words[0][0]
    quote = text[start : sentence.words[-1][1]]
    ranges = word_ranges(sentence.words, [(event.start, event.end) for event in sentence.events])
    for event, (first, last) in zip(sentence.events, ranges.tolist(), strict=True):
        span = starts[first], starts[last + 1]
        yield Mention(event, quote, start, ids, span, fingerprint(ids, span))
