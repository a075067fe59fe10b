"""The encoder inputs of a pair: all of it, its context alone, and its events alone."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from propter.document import Span
from propter.extraction.pieces import WORD, Pieces
from propter.knowledge.facts import Fact
from propter.knowledge.index import KnowledgeIndex
from propter.methods.pairwise.pairs import Ids, Mention, Pair
from propter.methods.presets import Method

_LONGEST_INPUT = 512
_MASK_TOKENS = "[MASK]", "<mask>"


class View(NamedTuple):
    """An encoder input, and where in it the two events lie."""

    ids: Ids
    first: Span = (0, 1)
    second: Span = (0, 1)


class Viewer:
    def __init__(self, method: Method, pieces: Pieces, index: KnowledgeIndex | None) -> None:
        self.method, self.pieces, self.index = method, pieces, index
        self._opening, self._closing = tuple(pieces.opening), tuple(pieces.closing)
        masks = map(pieces.tokenizer.token_to_id, _MASK_TOKENS)
        self._mask: Ids = tuple(mask for mask in masks if mask is not None)[:1]
        self.facts = lru_cache(maxsize=20_000)(self._facts)
        self.ids_of = lru_cache(maxsize=100_000)(self._ids_of)

    def factual(self, pair: Pair) -> View:
        """The sentence or the two sentences, each followed by its events' facts (KADE, eq. 1)."""
        first, second = pair.first, pair.second
        text_size = len(first.ids) + (0 if pair.within_sentence else len(second.ids))
        room = (_LONGEST_INPUT - text_size - len(self._opening) - 4 * len(self._closing)) // 2
        head = self._opening + first.ids + self._closing
        first_facts, second_facts = self._written(first, room), self._written(second, room)
        if pair.within_sentence:
            ids, second_start = head + first_facts + second_facts, len(self._opening)
        else:
            ids = head + first_facts + second.ids + self._closing + second_facts
            second_start = len(head + first_facts)
        return View(ids, _moved(first.span, len(self._opening)), _moved(second.span, second_start))

    def context(self, pair: Pair) -> View:
        """The text with both events masked (CF-ECI, section 2.2.1)."""
        first, second = pair.first, pair.second
        if pair.within_sentence:
            return View(self._opening + self._masked(first.ids, first.span, second.span))
        masked = self._masked(first.ids, first.span) + self._masked(second.ids, second.span)
        return View(self._opening + masked)

    def events(self, pair: Pair) -> View:
        """The two events with no context (CF-ECI, section 2.2.2)."""
        first, second = (mention.ids[slice(*mention.span)] for mention in (pair.first, pair.second))
        head = self._opening + first + self._closing
        return View(
            head + second + self._closing,
            _moved((0, len(first)), len(self._opening)),
            _moved((0, len(second)), len(head)),
        )

    def _facts(self, term: str) -> list[Fact]:
        if self.index is None:
            return []
        if self.method.knowledge == "tuples":
            return self.index.tuples(term, self.method.settings.facts)
        return self.index.facts(term)[: self.method.settings.facts]

    def _ids_of(self, text: str) -> Ids:
        return tuple(piece for word in WORD.findall(text) for piece in self.pieces.of(word))

    def _written(self, mention: Mention, room: int) -> Ids:
        if self.method.knowledge != "sentences":
            return ()
        text = " ".join(fact.sentence for fact in self.facts(mention.event.text))
        return self.ids_of(text)[:room] + self._closing if text else ()

    def _masked(self, ids: Ids, *spans: Span) -> Ids:
        """One mask stands for a whole event, so that its length says nothing either."""
        hidden = {position for span in spans for position in range(*span)}
        masked: Ids = ()
        for is_hidden, positions in groupby(range(len(ids)), hidden.__contains__):
            masked += self._mask if is_hidden else tuple(ids[position] for position in positions)
        return masked + self._closing


def _moved(span: Span, offset: int) -> Span:
    return span[0] + offset, span[1] + offset
