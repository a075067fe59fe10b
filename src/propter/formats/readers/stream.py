"""Standard input and other pipes: JSON or JSON Lines if they open like it, or else one text."""

import re
from collections.abc import Iterator
from itertools import chain

from propter.document import Document
from propter.formats.encoding import open_text
from propter.formats.limits import DOCUMENT_CHARACTERS, bounded_lines
from propter.formats.readers import Items, Source
from propter.formats.readers.objects import from_json

_JSON = re.compile(r"""\s*(\{\s*(["'}]|$)|\[\s*(["{]|$))""")


def read(source: Source) -> Items:
    with open_text(source.name) as stream:
        lines = bounded_lines(stream)
        opening = list(_through_first_words(lines))
        if opening and _JSON.match(opening[-1]):
            yield from from_json(chain(opening, lines), source)
        elif opening:
            yield Document("".join(opening) + stream.read(DOCUMENT_CHARACTERS + 1))


def _through_first_words(lines: Iterator[str]) -> Iterator[str]:
    for _, line in zip(range(DOCUMENT_CHARACTERS), lines, strict=False):
        yield line
        if not line.isspace():
            return
