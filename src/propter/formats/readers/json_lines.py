"""JSON Lines: documents in propter's format, or any objects with a field of text."""

from collections.abc import Iterable
from typing import Any

from propter.errors import InputError
from propter.formats.encoding import open_text
from propter.formats.jsonl import decode_json, numbered_lines
from propter.formats.limits import bounded_lines
from propter.formats.readers import Items, Source
from propter.formats.readers.records import from_objects


def read(source: Source) -> Items:
    with open_text(source.path) as stream:
        yield from from_lines(bounded_lines(stream), source)


def from_lines(lines: Iterable[str], source: Source) -> Items:
    return from_objects(((place, _parsed(line)) for place, line in numbered_lines(lines)), source)


def as_object(value: object) -> dict[str, Any] | InputError:
    return value if isinstance(value, dict) else InputError('expected an object: {"text": "..."}')


def _parsed(line: str) -> dict[str, Any] | InputError:
    try:
        return as_object(decode_json(line.rstrip()))
    except InputError as error:
        return error
