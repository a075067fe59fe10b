"""JSON and JSON Lines, told apart by content, since each is often saved under the other's name."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from propter.errors import InputError
from propter.formats.encoding import open_text
from propter.formats.jsonl import decode_json, numbered_lines
from propter.formats.limits import JSON_BYTES, bounded_lines, check_size
from propter.formats.readers import Items, Source
from propter.formats.readers.columns import is_prose, names_text
from propter.formats.readers.records import from_objects

_ONE_VALUE = re.compile(r"\s*(\[|\{\s*$)")


def read(source: Source) -> Items:
    with open_text(source.path) as stream:
        yield from from_json(bounded_lines(stream), source)


def from_json(lines: Iterator[str], source: Source) -> Items:
    first = next(lines, "")
    lines = chain([first], lines)
    if source.name.lower().endswith(".json") or _ONE_VALUE.match(first):
        return _from_one_value(lines, source)
    return _from_lines(lines, source)


def _from_lines(lines: Iterable[str], source: Source) -> Items:
    return from_objects(((place, _parsed(line)) for place, line in numbered_lines(lines)), source)


def _parsed(line: str) -> dict[str, Any] | InputError:
    try:
        return _as_object(decode_json(line.rstrip()))
    except InputError as error:
        return error


def _as_object(value: object) -> dict[str, Any] | InputError:
    return value if isinstance(value, dict) else InputError('expected an object: {"text": "..."}')


def _from_one_value(lines: Iterable[str], source: Source) -> Items:
    text = io.StringIO(newline="")
    for line in lines:
        check_size(text.tell() + len(line), JSON_BYTES, "the JSON")
        text.write(line)
    try:
        content = decode_json(text.getvalue())
    except InputError as error:
        if getattr(error.__cause__, "msg", "") != "Extra data":
            raise
        text.seek(0)
        return _from_lines(text, source)
    column = source.text_column or "text"
    items = ({column: item} if isinstance(item, str) else item for item in _items(content, source))
    records = ((f"item {number}", _as_object(item)) for number, item in enumerate(items, 1))
    return from_objects(records, source)


def _items(content: object, source: Source) -> list[Any]:
    """A list, or the list that an object wraps, or else the one object."""
    if isinstance(content, list):
        return content
    if not isinstance(content, dict):
        return [content]
    lists = {
        name: value
        for name, value in content.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    strings = [name for name, value in content.items() if isinstance(value, str)]
    has_own_text = names_text(strings, source.text_column)
    inner = [name for name, value in lists.items() if names_text(value[0], source.text_column)]
    if has_own_text and ("text" in content or source.text_column or not inner):
        return [content]
    # {"story": "...", "authors": [{...}]} is one document, and not a list of authors.
    wrapped = inner or [name for name in lists if any(map(is_prose, lists[name][0].values()))]
    if len(wrapped) > 1:
        raise InputError(f"the documents could be in any of {wrapped}; save one list alone")
    return lists[wrapped[0]] if wrapped else [content]
