"""The JSON Lines format: input, output and training data. See docs/format.md."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from propter.document import Annotation, Document, Event, Link, Phrase, Span
from propter.errors import InputError, located
from propter.formats.output import replacing


class _Phrase(msgspec.Struct):
    start: int
    end: int
    text: str | None = None


class _Event(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: str | int | None = None
    start: int
    end: int
    text: str | None = None
    phrase: _Phrase | None = None
    score: float | None = None
    type: str | None = None
    cluster: str | None = None


class _Link(msgspec.Struct, omit_defaults=True):
    cause: str | int
    effect: str | int
    score: float | None = None
    directed: bool = True


class _Record(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: str | int | None = None
    text: str
    events: list[_Event] | None = None
    links: list[_Link] | None = None
    meta: dict[str, Any] | None = None
    sentences: list[Span] | None = None
    annotation: Annotation | None = None


def from_record(fields: object) -> Document:
    """Build a checked document from one decoded JSON object. Unknown fields join `meta`."""
    try:
        record = msgspec.convert(fields, _Record)
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from error
    assert isinstance(fields, dict)
    extras = {key: value for key, value in fields.items() if key not in _Record.__struct_fields__}
    events = [_event(record.text, item, index) for index, item in enumerate(record.events or ())]
    by_id = {event.id: event for event in events}
    try:
        links = [
            Link(by_id[link.cause], by_id[link.effect], link.score, link.directed)
            for link in record.links or ()
        ]
    except KeyError as error:
        raise InputError(f"a link names the unknown event {error}") from error
    document = Document(
        text=record.text,
        id=record.id,
        events=events,
        links=links,
        meta=extras | (record.meta or {}),
        sentences=record.sentences,
        annotation=record.annotation,
        events_given=record.events is not None,
    )
    document.validate()
    return document


def _event(text: str, item: _Event, index: int) -> Event:
    def quote(span: _Event | _Phrase) -> tuple[int, int, str]:
        return span.start, span.end, text[span.start : span.end] if span.text is None else span.text

    event_id = f"e{index}" if item.id is None else item.id
    phrase = Phrase(*quote(item.phrase)) if item.phrase else None
    return Event(event_id, *quote(item), phrase, item.score, item.type, item.cluster)


def to_record(document: Document) -> dict[str, Any]:
    """The document as plain JSON values."""
    events = [
        _Event(
            id=event.id,
            start=event.start,
            end=event.end,
            text=event.text,
            phrase=event.phrase
            and _Phrase(event.phrase.start, event.phrase.end, event.phrase.text),
            score=event.score,
            type=event.type,
            cluster=event.cluster,
        )
        for event in document.events
    ]
    links = [_Link(ln.cause.id, ln.effect.id, ln.score, ln.directed) for ln in document.links]
    record = _Record(
        id=document.id,
        text=document.text,
        events=events if document.has_events else None,
        links=links if document.has_events else None,
        meta=document.meta,
        sentences=document.sentences,
        annotation=document.annotation,
    )
    fields: dict[str, Any] = msgspec.to_builtins(record)
    return fields


def encode_line(document: Document) -> bytes:
    """One line of UTF-8, with its line break."""
    line = json.dumps(to_record(document), ensure_ascii=False) + "\n"
    # Python's escape for a lone surrogate is also JSON's, so such text survives a round trip.
    return line.encode("utf-8", "backslashreplace")


def parse_lines(lines: Iterable[str], name: object) -> Iterator[Document]:
    """Read documents lazily. Errors say `name` and the line."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        with located(f"{name}, line {number}"):
            try:
                fields = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise InputError(f"not valid JSON: {getattr(error, 'msg', error)}") from error
            document = from_record(fields)
        yield document


def read_jsonl(path: str | Path) -> Iterator[Document]:
    """Read a JSON Lines file lazily."""
    try:
        with open(path, encoding="utf-8-sig") as lines:
            yield from parse_lines(lines, path)
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text ({error.reason})") from error


def write_jsonl(documents: Iterable[Document], path: str | Path) -> None:
    """Write a JSON Lines file. An existing file is replaced only once all is written."""
    with replacing(Path(path)) as draft, draft.open("wb") as file:
        file.writelines(map(encode_line, documents))
