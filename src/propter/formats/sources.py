"""The documents in whatever a user names as input."""

import io
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from propter.document import Document
from propter.errors import InputError
from propter.formats.jsonl import parse_lines, read_jsonl

STANDARD_INPUT = "-"


def read_sources(inputs: Iterable[str]) -> Iterator[Document]:
    """Read text files, JSON Lines files and standard input, lazily."""
    for name in inputs:
        try:
            if name == STANDARD_INPUT:
                yield from _read_standard_input()
            elif Path(name).suffix.lower() in (".jsonl", ".ndjson"):
                yield from read_jsonl(name)
            else:
                yield Document(Path(name).read_bytes().decode("utf-8-sig"), name)
        except UnicodeDecodeError as error:
            raise InputError(f"{name}: not UTF-8 text ({error.reason})") from error


def _read_standard_input() -> Iterator[Document]:
    """JSON Lines if it opens with a brace, and otherwise one text."""
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", newline="")
    opening = []
    for line in stream:
        opening.append(line)
        if line.strip():
            break
    if "".join(opening).lstrip().startswith("{"):
        yield from parse_lines(chain(opening, stream), "standard input")
    else:
        yield Document("".join(chain(opening, stream)))
