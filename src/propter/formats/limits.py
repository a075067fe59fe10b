"""How much input is too much. docs/extract.md lists these."""

import re
import zipfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TextIO

from propter.errors import InputError

MEGABYTE = 1_000_000
DOCUMENT_CHARACTERS = 20_000_000
LINE_CHARACTERS = 250_000_000
"""A line of results holds a document's events too."""
TEXT_BYTES = 100 * MEGABYTE
MARKUP_BYTES = 25 * MEGABYTE
JSON_BYTES = 250 * MEGABYTE
BINARY_BYTES = 1000 * MEGABYTE
WORD_XML_BYTES = 100 * MEGABYTE

_ENTITY = re.compile(rb"<!(DOCTYPE|ENTITY)")


def check_size(size: int, limit: int, what: str = "the file") -> None:
    if size > limit:
        raise InputError(f"{what} is over the limit of {limit // MEGABYTE:,} MB; split it")


def check_length(text: str) -> None:
    if len(text) > DOCUMENT_CHARACTERS:
        raise InputError(
            f"the text is over the limit of {DOCUMENT_CHARACTERS:,} characters; split it"
        )


def bounded_lines(stream: TextIO) -> Iterator[str]:
    """The lines of `stream`, without ever holding an endless one."""
    for number in count(1):
        try:
            line = stream.readline(LINE_CHARACTERS + 1)
        except UnicodeError as error:  # text is decoded a block ahead
            raise InputError(
                f"stopped at line {number}: it or one soon after is not {stream.encoding} text"
            ) from error
        if len(line) > LINE_CHARACTERS:
            raise InputError(f"line {number} is over the limit of {LINE_CHARACTERS:,} characters")
        if not line:
            return
        yield line


def check_archive(path: Path, xml_limit: int = BINARY_BYTES) -> None:
    """Refuse an Office file that would expand out of bounds, as a zip archive or as XML."""
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        xml = {member for member in members if member.filename.endswith((".xml", ".rels"))}
        check_size(sum(m.file_size for m in members), BINARY_BYTES, "its expanded content")
        check_size(sum(m.file_size for m in xml), xml_limit, "its expanded text")
        for member in members:
            with archive.open(member) as content:
                if member in xml and _ENTITY.search(content.read(MEGABYTE).replace(b"\0", b"")):
                    raise InputError("it declares XML entities, which Office files never do")
                while content.read(MEGABYTE):  # a size that was understated fails the checksum
                    pass
