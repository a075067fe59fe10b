"""A JSON file: one object, a list of objects or texts, or an object that wraps one such list."""

import io
from typing import Any

from propter.errors import InputError
from propter.formats.encoding import read_text
from propter.formats.jsonl import decode_json
from propter.formats.readers import Items, Source
from propter.formats.readers.columns import TEXT_NAMES, plain_name
from propter.formats.readers.json_lines import as_object, from_lines
from propter.formats.readers.records import from_objects


def read(source: Source) -> Items:
    text = read_text(source.path)
    try:
        content = decode_json(text)
    except InputError as error:
        if getattr(error.__cause__, "msg", "") != "Extra data":
            raise
        yield from from_lines(io.StringIO(text, newline=""), source)  # JSON Lines by another name
        return
    del text
    column = source.text_column or "text"
    items = ({column: item} if isinstance(item, str) else item for item in _items(content, source))
    records = ((f"item {number}", as_object(item)) for number, item in enumerate(items, 1))
    yield from from_objects(records, source)


def _items(content: object, source: Source) -> list[Any]:
    if isinstance(content, list):
        return content
    text_names = {plain_name(source.text_column)} if source.text_column else TEXT_NAMES
    if not isinstance(content, dict):
        return [content]
    lists = {
        name: value
        for name, value in content.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    has_own_text = any(
        plain_name(name) in text_names and isinstance(value, str) for name, value in content.items()
    )
    inner = [name for name, value in lists.items() if text_names & set(map(plain_name, value[0]))]
    if has_own_text and ("text" in content or source.text_column or not inner):
        return [content]
    wrapped = inner or list(lists)
    if len(wrapped) > 1:
        raise InputError(f"the documents could be in any of {wrapped}; save one list alone")
    return lists[wrapped[0]] if wrapped else [content]
