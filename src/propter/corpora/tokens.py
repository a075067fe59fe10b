"""Text and offsets for corpora that ship as tokens."""

from collections.abc import Iterable

from propter.document import Span


def join_tokens(sentences: Iterable[Iterable[str]]) -> tuple[str, list[list[Span]]]:
    """Join tokens with spaces. Returns the text and each sentence's token spans."""
    tokens: list[str] = []
    spans: list[list[Span]] = []
    offset = 0
    for sentence in sentences:
        spans.append([])
        for token in sentence:
            tokens.append(token)
            spans[-1].append((offset, offset + len(token)))
            offset += len(token) + 1
    return " ".join(tokens), spans


def sentence_bounds(spans: list[list[Span]]) -> list[Span]:
    return [(tokens[0][0], tokens[-1][1]) for tokens in spans if tokens]
