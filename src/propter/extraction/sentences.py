"""Sentence boundaries, as offsets into the text as given."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import sentencex

from propter.document import Document, Span

# Only a blank line or a list item ends a block, so a hard-wrapped sentence stays whole.
_BLOCK_BREAK = re.compile(r"\n[^\S\n]*\n|\r\r|[\u2029\f]|\n(?=[ \t]*[-*•][ \t]+[A-Z])")
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
# The splitter never cuts between quotation marks, so one stray mark would join a whole paragraph.
_HIDDEN = re.compile(f"[\n\r\v\x85\u2028{_QUOTES}]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def sentences_of(document: Document) -> list[Span]:
    """The document's own sentence boundaries if it has them, or else those found in its text."""
    return document.sentences or split_sentences(document.text)


def split_sentences(text: str) -> list[Span]:
    """Spans without the white space around them, in order."""
    spans = []
    for offset, block in _blocks(text):
        for start, end in pairwise([0, *_later_starts(block), len(block)]):
            sentence = block[start:end].lstrip()
            if sentence:
                start = offset + end - len(sentence)
                spans.append((start, start + len(sentence.rstrip())))
    return spans


def _later_starts(block: str) -> Iterator[int]:
    """Where each sentence but the first starts."""
    plain = _HIDDEN.sub(" ", without_surrogates(block))
    previous = 0
    for found in sentencex.get_sentence_boundaries("en", plain)[1:]:
        if found["text"].strip():
            start = found["end_index"] - len(found["text"].lstrip())
            while start > previous + 1 and block[start - 1] in _QUOTES:
                start -= 1
            if start > previous:
                yield (previous := start)


def sentence_index(sentences: Sequence[Span], offset: int) -> int:
    """The sentence that holds `offset`; between two sentences, the earlier."""
    return max(0, bisect_right(sentences, offset, key=lambda span: span[0]) - 1)


def without_surrogates(text: str) -> str:
    """Text of the same length that compiled libraries accept."""
    return _SURROGATE.sub("\ufffd", text)


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for gap in _BLOCK_BREAK.finditer(text):
        if gap.start() > start:
            yield start, text[start : gap.start()]
        start = gap.end()
    yield start, text[start:]
