"""A reader for each kind of file that `propter extract` takes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from propter.document import Document
from propter.errors import InputError, needs_extra
from propter.formats import limits


@dataclass(frozen=True, slots=True)
class Source:
    """A file to read. `note` tells the user of something left out that is no fault."""

    name: str
    text_column: str | None
    note: Callable[[str], None]

    @property
    def path(self) -> Path:
        return Path(self.name)


Items = Iterator[Document | InputError]
"""A bad row or line is yielded as an error, so that the rest of its file is still read."""


@dataclass(frozen=True, slots=True)
class Kind:
    module: str
    limit: int | None
    """In bytes. None for a format that is read as a stream."""
    is_one_document: bool = False

    def read(self, source: Source) -> Items:
        with needs_extra("files"):
            reader = import_module(f"{__name__}.{self.module}")
        if self.limit:
            limits.check_size(source.path.stat().st_size, self.limit)
        yield from reader.read(source)


TEXT = Kind("text", limits.TEXT_BYTES, is_one_document=True)
STREAM = Kind("stream", None)
KINDS = {
    suffix: kind
    for suffixes, kind in {
        ".txt .text": TEXT,
        ".md .markdown": Kind("markdown", limits.MARKUP_BYTES, is_one_document=True),
        ".html .htm .xhtml": Kind("webpage", limits.MARKUP_BYTES, is_one_document=True),
        ".pdf": Kind("pdf", limits.BINARY_BYTES, is_one_document=True),
        ".docx": Kind("word", limits.BINARY_BYTES, is_one_document=True),
        ".csv .tsv": Kind("delimited", None),
        ".xlsx .xlsm .xlsb .xls .ods": Kind("workbook", limits.BINARY_BYTES),
        ".parquet": Kind("parquet", None),
        ".json": Kind("objects", limits.JSON_BYTES),
        ".jsonl .ndjson": Kind("objects", None),
    }.items()
    for suffix in suffixes.split()
}
