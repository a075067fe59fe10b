"""From a link's offsets back to its document, page and sentence."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import PurePath

from propter.document import Span
from propter.extraction.sentences import sentence_index, sentences_of
from propter.formats.meta import PAGE_STARTS, SOURCE
from propter.formats.plain import blanked
from propter.graph.mentions import Mentions

_CONTEXT = 240  # characters on each side of an event, in a sentence that goes on and on
_GAP = " … "


@dataclass(frozen=True, slots=True)
class Evidence:
    """One place that says so."""

    document: str | int | None
    """The document's id."""
    source: str | None
    page: int | None
    score: float
    cause: Span
    """Offsets into the document's text, like `effect`."""
    effect: Span
    sentence: str
    """The sentence, or both sentences, on one line."""
    cause_in_sentence: Span
    effect_in_sentence: Span

    @property
    def place(self) -> str:
        """Where to look, in words: "reports/a.pdf, page 3"."""
        source, document = self.source or "", "" if self.document is None else str(self.document)
        parts = [document or source]
        if document and source not in document:  # a row of a table
            parts.insert(0, PurePath(source).name)
        parts += [f"page {self.page}"] if self.page else []
        return ", ".join(filter(None, parts)) or "unnamed document"

    def parts(self) -> list[tuple[str, str]]:
        """The sentence in pieces, each with its role: "cause", "effect", "cause effect" or ""."""
        spans = {"cause": self.cause_in_sentence, "effect": self.effect_in_sentence}
        cuts = sorted({0, *self.cause_in_sentence, *self.effect_in_sentence, len(self.sentence)})
        return [
            (self.sentence[start:end], " ".join(r for r, (a, b) in spans.items() if a <= start < b))
            for start, end in pairwise(cuts)
        ]


class Quoter:
    """Quotes links by their row in `mentions`. Sentences are only split when they are quoted."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._sentences = cache(lambda number: sentences_of(mentions.sources[number]))

    def evidence(self, row: int) -> Evidence:
        number = int(self._mentions.source[row])
        source = self._mentions.sources[number]
        cause, effect = ((start, end) for _, start, end, *_ in self._mentions.events[row].tolist())
        first, second = sorted((cause, effect))
        sentence, offset, later_offset = self._quote(number, first, second)
        shift = {first: offset, second: later_offset}
        path = source.meta.get(SOURCE)
        return Evidence(
            blanked(source.id) if isinstance(source.id, str) else source.id,
            None if path is None else blanked(str(path)),
            _page(source.meta.get(PAGE_STARTS), first[0]),
            float(self._mentions.score[row]),
            cause,
            effect,
            blanked(sentence),
            (cause[0] - shift[cause], cause[1] - shift[cause]),
            (effect[0] - shift[effect], effect[1] - shift[effect]),
        )

    def _quote(self, number: int, first: Span, second: Span) -> tuple[str, int, int]:
        """The quotation, and what to take from the offsets of its first and second event."""
        text = self._mentions.sources[number].text
        start, end = self._surroundings(number, first)
        later_start, later_end = self._surroundings(number, second)
        if later_start <= end + len(_GAP):
            return text[start : max(end, later_end)], start, start
        opening = text[start:end] + _GAP
        return opening + text[later_start:later_end], start, later_start - len(opening)

    def _surroundings(self, number: int, event: Span) -> Span:
        sentences = self._sentences(number) or [event]
        start, end = sentences[sentence_index(sentences, event[0])]
        return (
            min(event[0], max(start, event[0] - _CONTEXT)),
            max(event[1], min(end, event[1] + _CONTEXT)),
        )


def _page(starts: object, offset: int) -> int | None:
    if isinstance(starts, list) and starts and all(isinstance(start, int) for start in starts):
        return max(1, bisect_right(starts, offset))
    return None
