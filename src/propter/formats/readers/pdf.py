"""A PDF's text, as one document that knows where each page starts."""

import re
from contextlib import closing
from itertools import pairwise
from statistics import median_low

import pypdfium2
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE, FPDFText_GetCharIndexFromTextIndex

from propter.document import Document
from propter.errors import InputError
from propter.formats.limits import check_length
from propter.formats.meta import PAGE_STARTS
from propter.formats.readers import Items, Source

# PDFium puts U+FFFE in place of a hyphen and line break inside a word.
_HYPHEN = "\ufffe"
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
_PARAGRAPH_GAP = 1.3
_HEADING_SIZE = 1.15


def read(source: Source) -> Items:
    text, starts, scanned = "", [], []
    with closing(pypdfium2.PdfDocument(source.path)) as pdf:
        for number, page in enumerate(pdf, 1):
            with closing(page):
                words = _page_text(page.get_textpage())
                if not words and next(page.get_objects([FPDF_PAGEOBJ_IMAGE]), None):
                    scanned.append(number)
            if text and words:
                text += "\n" if words[0].islower() else "\n\n"
            starts.append(len(text))
            text += words
            check_length(text)
    if not text:
        raise InputError("the PDF has no text; if it is a scan, run OCR on it first")
    if scanned:
        source.note(f"pages with pictures but no text, perhaps scans: {str(scanned)[1:-1]}")
    yield Document(text, meta={PAGE_STARTS: starts})


def _page_text(page: pypdfium2.PdfTextPage) -> str:
    """The page's lines, with a blank one wherever spacing or type size shows a new paragraph."""
    lines, boxes, position, offset = [], [], 0, 0
    content = page.get_text_range(errors="replace")
    for found in _LINE.finditer(content):
        offset += len(content[position : found.start()].encode("utf-16-le")) // 2
        position = found.start()
        index = max(0, FPDFText_GetCharIndexFromTextIndex(page, offset))
        _, bottom, _, top = page.get_charbox(index, loose=True)
        lines.append(found[0].rstrip())
        boxes.append((bottom, top - bottom))
    gaps = [abs(above[0] - below[0]) for above, below in pairwise(boxes)]
    parts = lines[:1]
    usual_gap = median_low(gaps or [0])
    for line, gap, (above, below) in zip(lines[1:], gaps, pairwise(boxes), strict=True):
        small, large = sorted((above[1], below[1]))
        is_apart = gap > _PARAGRAPH_GAP * usual_gap or large > _HEADING_SIZE * small
        parts += "\n\n" if is_apart and not line[0].islower() else "\n", line
    return re.sub(rf"{_HYPHEN}\n*", "", "".join(parts))
