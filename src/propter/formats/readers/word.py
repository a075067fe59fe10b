"""A Word document's paragraphs, in order, with tracked changes accepted."""

from typing import Any

import docx
from docx.oxml.ns import qn

from propter.document import Document
from propter.errors import InputError
from propter.formats.limits import WORD_XML_BYTES, check_archive
from propter.formats.readers import Items, Source

# A text box is stored twice, the second time as a fallback for old programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = _FALLBACK, qn("w:del"), qn("w:moveFrom")


def read(source: Source) -> Items:
    check_archive(source.path, WORD_XML_BYTES)
    body = docx.Document(source.name).element.body
    for element in list(body.iter(*_UNSEEN)):
        element.clear()
    # python-docx's own `paragraphs` leaves out tables, form fields, text boxes and insertions.
    paragraphs = [text for paragraph in body.iter(qn("w:p")) if (text := _text(paragraph))]
    if not paragraphs:
        raise InputError("the document has no text")
    yield Document("\n\n".join(paragraphs))


def _text(paragraph: Any) -> str:
    runs = paragraph.iter(qn("w:r"))
    return "".join(r.text for r in runs if next(r.iterancestors(qn("w:p"))) is paragraph).strip()
