"""CSV and TSV files, whatever their separator."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from propter.errors import InputError
from propter.formats.encoding import open_text
from propter.formats.limits import DOCUMENT_CHARACTERS, bounded_lines
from propter.formats.readers import Items, Source
from propter.formats.readers.columns import SAMPLE_ROWS, names_text
from propter.formats.readers.grid import Rows, header_index, named_rows
from propter.formats.readers.records import from_table

_EXCEL_HINT = re.compile(r"sep=(.)\s*")
_NO_SEPARATOR = "\x1f"
"""For a single column, whose commas a spreadsheet that uses semicolons leaves unquoted."""

Dialect = tuple[str, bool]
"""The separator, and whether a quotation mark at the start of a cell opens a quoted cell."""


def read(source: Source) -> Items:
    csv.field_size_limit(DOCUMENT_CHARACTERS)
    with open_text(source.path) as stream:
        lines = bounded_lines(stream)
        opening = list(islice(lines, SAMPLE_ROWS))
        separators = "\t,;|" if source.path.suffix.lower() == ".tsv" else ",;\t|"
        if opening and (hint := _EXCEL_HINT.fullmatch(opening[0])):
            opening[0], separators = "\n", hint[1]
        # Programs that write tabs often quote nothing.
        dialects = [*((mark, True) for mark in separators + _NO_SEPARATOR), ("\t", False)]
        dialect = max(dialects, key=lambda dialect: _fit(opening, dialect, source.text_column))
        rows = _rows(chain(opening, lines), dialect)
        yield from from_table(named_rows(rows, source), source)


def _rows(lines: Iterable[str], dialect: Dialect) -> Rows:
    separator, is_quoted = dialect
    reader = csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    while True:
        first = reader.line_num + 1
        try:
            yield f"line {first}", next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            reach = f"; read on from line {reader.line_num + 1}" if reader.line_num > first else ""
            yield f"line {first}", InputError(f"a quoted cell is broken ({error}){reach}")


def _fit(lines: Sequence[str], dialect: Dialect, wanted: str | None) -> tuple[bool, bool, float]:
    """How well a dialect reads: it finds the text's name, it finds columns, and its rows agree.

    Sniffing libraries judge by the rows alone, and so take the commas of prose for separators.
    """
    parsed = [cells for _, cells in _rows(lines, dialect) if cells]
    if len(lines) == SAMPLE_ROWS and len(parsed) > 1:
        parsed.pop()  # the sample may end inside it
    rows = [cells for cells in parsed if not isinstance(cells, InputError)]
    if not rows:
        return False, False, 0
    index = header_index(rows, wanted)
    header = rows[index]
    is_named = names_text(header, wanted)
    is_spaced = len(header) > 1 and f"{dialect[0]} ".join(header) in "".join(lines)
    if index and is_spaced and not is_named:  # a sentence with commas, under a column's name
        return False, False, 0
    agreeing = sum(len(cells) == len(header) for cells in rows[index:])
    share = agreeing / (len(parsed) - index)
    return is_named, len(header) > 1 and share > 0.5, share
