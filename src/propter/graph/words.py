"""Which words mean the same, by a table that recipes/merge_table.py derives from WordNet."""

import gzip
import re
from enum import StrEnum
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("words.tsv.gz")
_PLURAL = re.compile(r"(?<=\w\w[^su])s$")


class Merge(StrEnum):
    """How eagerly names become one node."""

    STRICT = "strict"
    """Forms of the same words: "storms" and "the storm"."""
    NORMAL = "normal"
    """Also close paraphrases: "quake" and "earthquake", "pump failed" and "pump failure"."""
    EAGER = "eager"
    """Also near ones, wherever they happen: "typhoon" and "hurricane in Cuba"."""


def singular(word: str) -> str:
    """A guess, for words that the table lacks."""
    return _PLURAL.sub("", word)


def concept(word: str, merge: Merge) -> str:
    """The word that stands for a lower-case word and all that merge with it."""
    concepts = _concepts(merge)
    return concepts.get(word) or concepts.get(guess := singular(word), guess)


@cache
def _concepts(merge: Merge) -> dict[str, str]:
    column = 1 + list(Merge).index(merge)
    rows = (line.split("\t") for line in gzip.decompress(TABLE.read_bytes()).decode().splitlines())
    return {row[0]: row[column] for row in rows}
