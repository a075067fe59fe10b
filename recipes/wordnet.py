"""Reading WordNet 3.0's database files, whose format the wndb(5) manual page describes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PARTS = {"n": "noun", "v": "verb", "a": "adj"}
Key = tuple[str, str]  # part of speech, offset


@dataclass
class Synset:
    topic: int
    words: list[str]
    pointers: list[tuple[str, Key, int, int]]  # symbol, target, word here, word there (from 1)


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.synsets = {
            (part, fields[0]): _synset(fields)
            for part, name in PARTS.items()
            for fields in self.rows(f"data.{name}")
        }
        self.senses = {
            (part, fields[0]): [(part, offset) for offset in fields[-int(fields[2]) :]]
            for part in "nv"
            for fields in self.rows(f"index.{PARTS[part]}")
        }
        """Each word's synsets, the most frequent first."""
        self.counts: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        """How often each sense of a word, numbered from 0, was seen in tagged text."""
        for key, number, count in self.rows("cntlist.rev"):
            word, kind = key.split("%")
            self.counts["nvara"[int(kind[0]) - 1], word][int(number) - 1] = int(count)

    def rows(self, name: str) -> Iterator[list[str]]:
        for line in (self.folder / name).read_text().splitlines():
            if not line.startswith(" "):  # the licence
                yield line.split("|")[0].split()

    def words(self, part: str) -> list[str]:
        return [word for kind, word in self.senses if kind == part and word.isalpha()]

    def related(self, key: Key, symbol: str) -> Iterator[tuple[str, str, str]]:
        """Word-to-word pointers from a synset: its word, the other's part of speech, the other."""
        synset = self.synsets[key]
        for found, target, here, there in synset.pointers:
            if found == symbol and here and target in self.synsets:
                yield synset.words[here - 1], target[0], self.synsets[target].words[there - 1]


def _synset(fields: list[str]) -> Synset:
    end = 4 + 2 * int(fields[3], 16)
    pointers = [fields[at : at + 4] for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]
    return Synset(
        topic=int(fields[1]),
        words=[word.split("(")[0] for word in fields[4:end:2]],
        pointers=[
            (symbol, (part, offset), int(words[:2], 16), int(words[2:], 16))
            for symbol, offset, part, words in pointers
        ],
    )
