"""The results of `propter extract`, read back."""

import sys
from collections.abc import Iterator
from pathlib import Path

from propter.document import Document
from propter.errors import InputError
from propter.formats.jsonl import parse_lines, read_jsonl


def read_results(path: str | Path) -> Iterator[Document]:
    """Read a JSON Lines file, standard input ("-"), or a folder of parts, lazily."""
    if str(path) == "-":
        yield from parse_lines(sys.stdin, "standard input")
    elif Path(path).is_dir():
        parts = sorted(Path(path).glob("*.jsonl"))
        if not parts:
            raise InputError(f"{path} holds no JSON Lines or Parquet files")
        for part in parts:
            yield from read_jsonl(part)
    else:
        yield from read_jsonl(path)
