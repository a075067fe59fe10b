"""An annotation tool's export, as a file, a folder or a zip archive."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import Any

import msgspec

from propter.corpora.files import corpus_files, reading
from propter.document import Document
from propter.errors import InputError, located
from propter.formats.annotations.brat import parse_brat
from propter.formats.annotations.doccano import is_doccano, parse_example
from propter.formats.annotations.interpreting import Interpreter
from propter.formats.annotations.label_studio import is_label_studio, parse_task
from propter.formats.annotations.labels import Guidelines
from propter.formats.annotations.markup import Markup, Omissions
from propter.formats.annotations.summary import summary
from propter.progress import say

_JSON_FILES = "*.json", "*.jsonl", "*.ndjson"
_NOT_BLANK = re.compile(r"\S")


def read_export(path: Path, tool: str, guidelines: Guidelines) -> list[Document]:
    """Read the export of one of `TOOLS`, and say what was made of its labels."""
    omitted = Omissions()
    markups = list(TOOLS[tool](path, guidelines, omitted))
    interpreter = Interpreter(guidelines, omitted)
    with located(path):
        documents = interpreter.documents(markups)
    say(f"{path}: {len(documents):,} {tool} document{'s' * (len(documents) != 1)}")
    covered = interpreter.covered if documents else None
    for line in summary(interpreter.labels, omitted, covered):
        say(f"  {line}")
    return documents


def recognise_tool(path: Path) -> str | None:
    """The tool whose export this is, if any."""
    is_file = path.is_file() and path.suffix.lower() != ".zip"
    if is_file and path.suffix.lower() in (".ann", ".txt") and path.with_suffix(".ann").exists():
        return "brat"
    if not is_file and any(corpus_files(path, "*.ann")):
        return "brat"
    try:
        _, first = next(_records(path))
    except StopIteration:
        return None
    except InputError:
        if path.suffix.lower() == ".json":
            raise
        return None
    if "events" not in first and is_label_studio(first):
        return "label-studio"
    return "doccano" if is_doccano(first) else None


def _read_brat(path: Path, guidelines: Guidelines, omitted: Omissions) -> Iterator[Markup]:
    root = path
    if path.suffix.lower() in (".ann", ".txt") and path.is_file():
        root = path.parent
        pair = [path.with_suffix(suffix) for suffix in (".ann", ".txt")]
        files: dict[PurePath, bytes] = {file: file.read_bytes() for file in pair}
    else:
        files = dict(corpus_files(path, "*.ann", "*.txt"))
    for file in (file for file in files if file.suffix == ".ann"):
        name, text_file = (
            file.relative_to(root).with_suffix("").as_posix(),
            file.with_suffix(".txt"),
        )
        if text_file not in files:
            omitted[f"{name + '.ann'!r}, which has no .txt beside it"] += 1
            continue
        with reading(text_file, "UTF-8 text"):
            text = files[text_file].decode("utf-8")
        with reading(file, "UTF-8 text"):
            markup = parse_brat(name, text, files[file].decode("utf-8-sig"), guidelines, omitted)
        if markup.regions or markup.relations:
            yield markup
        else:  # brat needs an empty .ann file beside a text that nobody has opened yet
            omitted["texts with nothing marked"] += 1


def _read_json(
    parse: Callable[[dict[str, Any], Omissions], Markup | None],
    path: Path,
    guidelines: Guidelines,
    omitted: Omissions,
) -> Iterator[Markup]:
    for place, record in _records(path):
        with located(place):
            try:
                markup = parse(record, omitted)
            except msgspec.ValidationError as error:
                raise InputError(str(error)) from error
        if markup:
            yield markup


def _records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object of an array or of JSON Lines, with its place for messages."""
    for file, content in corpus_files(path, *_JSON_FILES):
        with reading(file, "valid JSON"):
            text = content.decode(json.detect_encoding(content))
            for number, record in enumerate(_json_values(text), 1):
                if not isinstance(record, dict):
                    raise InputError(f"record {number} is not a JSON object; export as JSON")
                yield f"{file}, record {number}", record


def _json_values(text: str) -> Iterator[object]:
    decoder, position = json.JSONDecoder(parse_constant=lambda _: None), 0
    while following := _NOT_BLANK.search(text, position):
        try:
            value, position = decoder.raw_decode(text, following.start())
        except RecursionError as error:
            raise InputError("the JSON is nested too deeply") from error
        yield from value if isinstance(value, list) else [value]


TOOLS: dict[str, Callable[[Path, Guidelines, Omissions], Iterator[Markup]]] = {
    "brat": _read_brat,
    "label-studio": partial(_read_json, parse_task),
    "doccano": partial(_read_json, parse_example),
}
