"""Rows with named fields, from any kind of table, as documents."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from propter.document import Document
from propter.errors import InputError
from propter.formats.jsonl import from_record
from propter.formats.meta import set_aside
from propter.formats.readers import Items, Source
from propter.formats.readers.columns import SAMPLE_ROWS, NoTextError, text_column

Records = Iterable[tuple[str, dict[str, Any] | InputError]]
"""Each row after its place, such as "line 3"."""


def from_table(records: Records, source: Source) -> Items:
    """The text column becomes the text, and the others `meta`. Rows with no text are left out."""
    column, records = _with_text_column(records, source)
    yield from _converted(records, lambda fields: _from_row(fields, column), source)


def from_objects(records: Records, source: Source) -> Items:
    """JSON objects: documents in propter's own format if "text" is their text, or else rows."""
    column, records = _with_text_column(records, source)
    if column == "text":
        yield from _converted(records, from_record, source)
    else:
        yield from _converted(records, lambda fields: _from_object(fields, column), source)


def _with_text_column(records: Records, source: Source) -> tuple[str, Records]:
    """Looks no further ahead than it must, so that a slow pipe's results are not held back."""
    remaining, read, sample = iter(records), [], []
    wanted = source.text_column or "text"
    for place, fields in islice(remaining, SAMPLE_ROWS):
        read.append((place, fields))
        if isinstance(fields, dict):
            sample.append(fields)
            if wanted in fields:
                break
    if sample:
        try:
            wanted = text_column(sample, source.text_column)
        except NoTextError as error:
            raise NoTextError(f"{read[0][0]}: {error}") from error
    return wanted, chain(read, remaining)


def _converted(
    records: Records, convert: Callable[[dict[str, Any]], Document | None], source: Source
) -> Iterator[Document | InputError]:
    empty = 0
    for place, fields in records:
        try:
            if isinstance(fields, InputError):
                raise fields
            document = convert(fields)
        except InputError as error:
            yield InputError(f"{place}: {error}")
            continue
        if document:
            yield document
        else:
            empty += 1
    if empty:
        source.note(f"rows left out for having no text: {empty:,}")


def _from_object(fields: dict[str, Any], column: str) -> Document | None:
    if column not in fields or isinstance(fields[column], dict | list):
        raise InputError(f"{column!r} is missing or is not text")
    return _from_row(fields, column)


def _from_row(fields: dict[str, Any], column: str) -> Document | None:
    text = fields.get(column)
    meta = {
        name: value.strip() if isinstance(value, str) else value
        for name, value in fields.items()
        if name != column
    }
    if text is None or not str(text).strip():
        return None
    own_id = next((value for name, value in meta.items() if name.casefold() == "id"), None)
    is_usable = own_id != "" and type(own_id) in (str, int)
    return Document(str(text), own_id if is_usable else None, meta=set_aside(meta))
