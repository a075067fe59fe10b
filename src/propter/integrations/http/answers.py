"""From a request's body to its answer. These run on worker threads."""

from propter.errors import InputError, located
from propter.extraction.extractor import Extractor
from propter.formats.jsonl import decode_json, encode_line, from_record
from propter.report.arcs import arcs_html


def as_json(model: Extractor, threshold: float | None, body: bytes, workers: int) -> bytes:
    """An object for an object, and an array for an array."""
    fields = decode_json(body)
    if isinstance(fields, list):
        documents = []
        for number, item in enumerate(fields, 1):
            with located(f"document {number}"):
                documents.append(from_record(item))
    else:
        documents = [from_record(fields)]
    results = model.extract_many(documents, threshold=threshold, workers=workers)
    try:
        lines = b",".join(map(encode_line, results))
    except RecursionError as error:
        raise InputError("`meta` is nested too deeply") from error
    return b"[%b]" % lines if isinstance(fields, list) else lines


def as_arcs(
    model: Extractor, threshold: float | None, width: int, body: bytes, workers: int
) -> bytes:
    document = from_record(decode_json(body))
    (result,) = model.extract_many([document], threshold=threshold, workers=workers)
    return arcs_html(result, width=width).encode()
