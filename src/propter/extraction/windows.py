"""Cutting a document into the runs of sentences that the encoder reads at once."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from propter.document import Document, Event, Span
from propter.errors import InputError
from propter.extraction.config import WindowSettings
from propter.extraction.pieces import WORD, Pieces
from propter.extraction.sentences import sentences_of

Indices = NDArray[np.int64]

MOST_EVENTS = 1000
"""Given in one sentence. Pairs grow with its square."""


@dataclass(slots=True)
class Sentence:
    words: list[Span]
    pieces: list[list[int]]
    size: int
    """In pieces."""
    events: list[Event]
    """The document's own events that start here, in text order."""


@dataclass(slots=True)
class Window:
    sentences: list[Sentence]
    repeated: int = 0
    """How many of the first sentences the window before also held."""

    @property
    def size(self) -> int:
        return sum(sentence.size for sentence in self.sentences)

    def words(self) -> list[Span]:
        return [word for sentence in self.sentences for word in sentence.words]

    def events(self) -> list[Event]:
        return [event for sentence in self.sentences for event in sentence.events]

    def sentence_of_word(self) -> Indices:
        lengths = [len(sentence.words) for sentence in self.sentences]
        return np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)

    def encoder_input(self, pieces: Pieces) -> tuple[Indices, Indices]:
        """The piece ids, and where among them each word starts."""
        words = [word for sentence in self.sentences for word in sentence.pieces]
        ids = [*pieces.opening, *chain.from_iterable(words), *pieces.closing]
        starts = np.cumsum([len(pieces.opening), *map(len, words[:-1])], dtype=np.int64)
        return np.array(ids, dtype=np.int64), starts


def word_ranges(words: list[Span], spans: list[Span]) -> Indices:
    """For each span, the first and last of the words that it touches, or else the nearest word."""
    ranges = np.zeros((len(spans), 2), dtype=np.int64)
    for row, (start, end) in enumerate(spans):
        first = min(bisect_right(words, start, key=lambda word: word[1]), len(words) - 1)
        ranges[row] = first, max(first, bisect_left(words, end, key=lambda word: word[0]) - 1)
    return ranges


def windows_of(document: Document, pieces: Pieces, settings: WindowSettings) -> Iterator[Window]:
    """Each window repeats the end of the one before, so neighbouring sentences always meet."""
    window = Window([])
    for sentence in _with_events(document, _sentences(document, pieces, settings)):
        may_close = len(window.sentences) > max(window.repeated, 1)
        if may_close and window.size + sentence.size > settings.size:
            yield window
            window = Window(window.sentences[-settings.overlap :])
            while len(window.sentences) > 1 and window.size + sentence.size > settings.size:
                del window.sentences[0]
            window.repeated = len(window.sentences)
        window.sentences.append(sentence)
    if window.sentences:
        yield window


def _sentences(document: Document, pieces: Pieces, settings: WindowSettings) -> Iterator[Sentence]:
    """An overlong sentence comes as several. Of labelled text, only the annotated part comes."""
    annotation = document.annotation if document.has_events else None
    for start, end in sentences_of(document):
        if annotation and not (annotation.covers(start) or annotation.covers(end - 1)):
            continue
        sentence = Sentence([], [], 0, [])
        for word in WORD.finditer(document.text, start, end):
            if not (ids := pieces.of(word[0])):
                continue
            if sentence.size + len(ids) > settings.longest_sentence:
                yield sentence
                sentence = Sentence([], [], 0, [])
            sentence.words.append(word.span())
            sentence.pieces.append(ids)
            sentence.size += len(ids)
        if sentence.words:
            yield sentence


def _with_events(document: Document, sentences: Iterator[Sentence]) -> Iterator[Sentence]:
    annotation = document.annotation
    covered = (e for e in document.events if annotation is None or annotation.covers(e.start))
    waiting = sorted(covered, key=lambda event: (event.start, event.end))[::-1]
    for sentence in sentences:
        while waiting and waiting[-1].start < sentence.words[-1][1]:
            sentence.events.append(waiting.pop())
        if len(sentence.events) > MOST_EVENTS:
            raise InputError(
                f"document {document.id!r} has {len(sentence.events):,} events in one sentence, "
                f"and the limit is {MOST_EVENTS:,}"
            )
        yield sentence
