"""Words and their word pieces.

Words are found before the tokenizer sees them. Every encoder then has the same words with exact
offsets, and a tokenised corpus ("rain , then") reads the same as running text ("rain, then").
"""

import re
from functools import lru_cache

from tokenizers import Tokenizer

from propter.extraction.sentences import without_surrogates

WORD = re.compile(r"\w[\w\u0300-\u036f\u064b-\u065f\xad]*|[^\w\s]")
_LONGEST_WORD = 64
_MOST_PIECES = 8


class Pieces:
    """Cuts words into an encoder's pieces. Of a very long word, only the start is read."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        probe = tokenizer.encode("a")
        self.opening = probe.ids[: probe.special_tokens_mask.index(0)]
        self.closing = probe.ids[len(probe) - probe.special_tokens_mask[::-1].index(0) :]
        self._cached = lru_cache(maxsize=50_000)(self._encode)

    def of(self, word: str) -> list[int]:
        """The word's piece ids: none for what the tokenizer ignores, such as control characters."""
        return self._cached(word[:_LONGEST_WORD])

    def _encode(self, word: str) -> list[int]:
        encoding = self.tokenizer.encode(" " + without_surrogates(word), add_special_tokens=False)
        ids: list[int] = encoding.ids[:_MOST_PIECES]
        return ids
