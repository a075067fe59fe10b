"""Bytes into text, with line ends left as they are."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from propter.errors import InputError

STANDARD_INPUT = "-"

_BLOCK = 1 << 16


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """Open a file, or standard input for "-", in the encoding that it was saved in."""
    is_file = path != STANDARD_INPUT
    with open(path if is_file else sys.stdin.fileno(), "rb", _BLOCK, closefd=is_file) as binary:
        assert isinstance(binary, io.BufferedReader)
        encoding = _encoding(_sample(binary))
        try:
            yield io.TextIOWrapper(binary, encoding, newline="")
        except UnicodeError as error:
            raise InputError(f"not text, or not all of it is {encoding.upper()}") from error


def read_text(path: str | Path) -> str:
    with open_text(path) as stream:
        return stream.read()


def _sample(binary: io.BufferedReader) -> bytes:
    """The first block that is not plain ASCII, which in English text may come late."""
    if not binary.seekable():
        return binary.peek()
    start = binary.tell()
    blocks = iter(lambda: binary.read(_BLOCK), b"")
    sample = next((block + binary.read(_BLOCK) for block in blocks if not _is_plain(block)), b"")
    binary.seek(start)
    return sample


def _is_plain(block: bytes) -> bool:
    return block.isascii() and b"\0" not in block


def _encoding(sample: bytes) -> str:
    if _is_plain(sample):  # spares most runs the detector's start-up
        return "utf-8"
    import chardet

    found = chardet.detect(sample, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)
