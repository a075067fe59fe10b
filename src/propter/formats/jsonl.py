"""The JSON Lines format: input, output and training data. See docs/format.md."""

import json
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from propter.document import Annotation, Document, Event, Link, Phrase, Span
from propter.errors import InputError
from propter.formats.encoding import STANDARD_INPUT, open_text
from propter.formats.limits import bounded_lines
from propter.formats.meta import PAGE_STARTS, SOURCE, set_aside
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


class _Result(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """A line as propter writes it, whose events decode straight into their final form."""

    id: str | int | None = None
    text: str
    events: list[Event]
    links: list[_Link]
    meta: dict[str, Any] | None = None
    sentences: list[Span] | None = None
    annotation: Annotation | None = None


_RESULT = msgspec.json.Decoder(_Result)


def from_record(fields: object) -> Document:
    """Build a checked document from one decoded JSON object. Unknown fields join `meta`."""
    try:
        record = msgspec.convert(fields, _Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError(str(error)) from error
    assert isinstance(fields, dict)
    extras = {key: value for key, value in fields.items() if key not in _Record.__struct_fields__}
    if extras:
        meta = record.meta or {}
        record.meta = set_aside(extras, {SOURCE, PAGE_STARTS, *meta}) | meta
    events = [_event(record.text, item, index) for index, item in enumerate(record.events or ())]
    return _document(record, events)


def _document(record: _Record | _Result, events: list[Event]) -> Document:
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
        meta=record.meta or {},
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
            phrase=_Phrase(p.start, p.end, p.text) if (p := event.phrase) else None,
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


def decode_json(text: str | bytes) -> Any:
    """Plain values. NaN and Infinity, which JSON lacks but Python writes, become None."""
    try:
        return json.loads(text, parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        place = (
            f"line {error.lineno}" if error.doc.strip().count("\n") else f"column {error.pos + 1}"
        )
        raise InputError(f"not valid JSON: {error.msg.removesuffix(' at')} at {place}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from error


def _finite(number: str) -> float | None:
    value = float(number)
    return value if math.isfinite(value) else None


def decode_line(line: str | bytes) -> Document:
    try:
        result = _RESULT.decode(line)
    except (msgspec.DecodeError, UnicodeError, RecursionError):  # not as propter writes it
        return from_record(decode_json(line))
    return _document(result, result.events)


def numbered_lines(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, after its place. Joined files leave byte-order marks inside."""
    for number, line in enumerate(lines, 1):
        if (line := line.removeprefix("\ufeff")) and not line.isspace():
            yield f"line {number}", line


def read_jsonl(path: str | Path) -> Iterator[Document]:
    """Read a JSON Lines file lazily. Errors say the file and the line."""
    name, place = "standard input" if path == STANDARD_INPUT else path, ""
    try:
        with open_text(path) as stream:
            for place, line in numbered_lines(bounded_lines(stream)):
                document, place = decode_line(line), ""
                yield document
    except InputError as error:
        raise InputError(f"{name}{place and ', '}{place}: {error}") from error


def write_jsonl(documents: Iterable[Document], path: str | Path) -> None:
    """Write a JSON Lines file. An existing file is replaced only once all is written."""
    with replacing(Path(path)) as draft, draft.open("wb") as file:
        file.writelines(map(encode_line, documents))
