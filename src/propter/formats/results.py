"""The results of `propter extract`, read back."""

from collections.abc import Iterator
from pathlib import Path

from propter.document import Document
from propter.errors import InputError, located, needs_extra
from propter.formats.encoding import STANDARD_INPUT
from propter.formats.finding import files_under
from propter.formats.jsonl import read_jsonl

_PART_SUFFIXES = ".jsonl", ".ndjson", ".parquet"


def read_results(path: str | Path) -> Iterator[Document]:
    """Read a JSON Lines file, standard input ("-"), or a folder of parts, lazily."""
    parts = [str(path)]
    if parts != [STANDARD_INPUT] and Path(path).is_dir():
        parts = [name for name in files_under(str(path)) if name.lower().endswith(_PART_SUFFIXES)]
        if not parts:
            raise InputError(f"{path} holds no JSON Lines or Parquet files")
    for part in parts:
        if part.lower().endswith(".parquet"):
            with needs_extra("files"):
                from propter.formats.parquet import read_part
            with located(part):
                yield from read_part(Path(part))
        else:
            yield from read_jsonl(part)
