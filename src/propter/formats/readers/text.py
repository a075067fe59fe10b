"""Plain text, exactly as it is in the file."""

from propter.document import Document
from propter.formats.encoding import read_text
from propter.formats.readers import Items, Source


def read(source: Source) -> Items:
    yield Document(read_text(source.path))
