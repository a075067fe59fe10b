"""The ConceptNet 5 assertions dump: five tab-separated columns and no header."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator

import msgspec

from propter.errors import InputError
from propter.formats.fetching import streaming
from propter.knowledge.facts import WORDING, Fact

OFFICIAL_DUMP = (
    "https://s3.amazonaws.com/conceptnet/downloads/2019/edges/conceptnet-assertions-5.7.0.csv.gz"
)

_RELATIONS = {f"/r/{name}".encode(): name for name in WORDING}
_ENGLISH = b"/c/en/"


class _Details(msgspec.Struct):
    weight: float


def read_dump(source: str) -> Iterator[Fact]:
    """Stream the facts between English terms, in the relations that the papers use."""
    with streaming(source) as stream:
        unpacked = gzip.GzipFile(fileobj=stream) if source.lower().endswith(".gz") else stream
        try:
            yield from _facts(io.BufferedReader(unpacked, 1 << 20), source)  # type: ignore[type-var]
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"{source} is cut short, or is not gzip: {error}") from error


def _facts(lines: Iterable[bytes], source: str) -> Iterator[Fact]:
    details = msgspec.json.Decoder(_Details)
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            _, relation, head, tail, rest = line.split(b"\t")
            if relation in _RELATIONS and head.startswith(_ENGLISH) and tail.startswith(_ENGLISH):
                weight = details.decode(rest).weight
                yield Fact(_term(head), _RELATIONS[relation], _term(tail), weight)
        except ValueError as error:
            raise InputError(
                f"{source}, line {number}: expected ConceptNet's five tab-separated columns, "
                f"in UTF-8, the last one JSON ({error})"
            ) from error


def _term(uri: bytes) -> str:
    """/c/en/break_out/v/wn/change is "break out"."""
    return uri.split(b"/")[3].decode().replace("_", " ")
