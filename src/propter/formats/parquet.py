"""Results as Parquet. docs/ray.md describes the columns."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as arrow
from pyarrow import parquet

from propter.document import Document
from propter.errors import InputError
from propter.formats.jsonl import decode_json, decode_line

_VERSION_KEY, _VERSION = b"propter_format", b"1"
_ROWS = 256

_QUOTE = [("start", arrow.int64()), ("end", arrow.int64()), ("text", arrow.string())]
_SCORE = ("score", arrow.float64())
_EVENT = arrow.struct([("id", arrow.string()), *_QUOTE, ("phrase", arrow.struct(_QUOTE)), _SCORE])
_LINK = arrow.struct([("cause", arrow.string()), ("effect", arrow.string()), _SCORE])
_SCHEMA = arrow.schema(
    {
        "id": arrow.string(),
        "text": arrow.string(),
        "events": arrow.list_(_EVENT),
        "links": arrow.list_(_LINK),
        "meta": arrow.string(),
        "json": arrow.string(),
    },
    metadata={_VERSION_KEY: _VERSION},
)


def rows_of(path: Path, columns: list[str] | None = None) -> Iterator[dict[str, Any]]:
    with parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
        for batch in file.iter_batches(_ROWS, columns=columns, use_threads=False):
            yield from batch.to_pylist()


def holds_results(path: Path) -> bool:
    version = (parquet.read_schema(path).metadata or {}).get(_VERSION_KEY)
    if version not in (None, _VERSION):
        raise InputError("it was written by a newer propter; upgrade")
    return version is not None


def read_part(path: Path) -> Iterator[Document]:
    try:
        if not holds_results(path):
            raise InputError("these are not results of propter extract")
        for row in rows_of(path, ["json"]):
            yield decode_line(row["json"])
    except arrow.ArrowException as error:
        raise InputError(f"not a sound Parquet file ({error})") from error


def write_part(lines: Iterable[bytes], path: Path) -> None:
    """Write lines of results. `json` keeps each exactly; the typed columns are for queries."""
    table = arrow.Table.from_pylist([_row(line.decode()) for line in lines], _SCHEMA)
    parquet.write_table(table, path, compression="zstd")


def _row(line: str) -> dict[str, Any]:
    record = decode_json(line)
    row = {**record, "meta": json.dumps(record.get("meta", {})), "json": line.rstrip()}
    return {name: _storable(row.get(name), name) for name in _SCHEMA.names}


def _storable(value: Any, name: str) -> Any:
    """Ids as strings, and no lone surrogates, since a column has one type and holds UTF-8."""
    if isinstance(value, dict):
        return {key: _storable(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_storable(item, name) for item in value]
    if isinstance(value, str) or (name in ("id", "cause", "effect") and value is not None):
        return str(value).encode(errors="replace").decode()
    return value
