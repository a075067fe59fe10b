"""Rows of cells, as in a CSV file or a sheet, given the names in their header."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from propter.errors import InputError
from propter.formats.readers import Source
from propter.formats.readers.columns import NoTextError, is_prose, names_text
from propter.formats.readers.records import Records

Cells = Sequence[Any]
Rows = Iterable[tuple[str, Cells | InputError]]

_HEADER_ROWS = 30


def named_rows(rows: Rows, source: Source) -> Records:
    """The rows below the header. Empty rows, and titles above the header, are passed over."""
    rows = (row for row in rows if isinstance(row[1], InputError) or _filled(row[1]))
    top = list(islice(rows, _HEADER_ROWS))
    yield from ((place, cells) for place, cells in top if isinstance(cells, InputError))
    sound = [(place, cells) for place, cells in top if not isinstance(cells, InputError)]
    if not sound:
        return
    index = header_index([cells for _, cells in sound], source.text_column)
    place, header = sound[index]
    if not names_text(header, source.text_column):
        _check_header(header, place, source)
    names, unnamed = _names(header)
    for place, cells in chain(sound[index + 1 :], rows):
        if isinstance(cells, InputError):
            yield place, cells
        elif _filled(cells[len(names) :]):
            yield place, InputError("more cells than the header has; are quotes missing?")
        else:
            pairs = zip_longest(names, cells[: len(names)], fillvalue="")
            yield place, {name: cell for name, cell in pairs if cell != "" or name not in unnamed}


def header_index(rows: Sequence[Cells], wanted: str | None) -> int:
    """The row that names the text column before the data begins, or else the first full one."""
    # The first cell is not counted: titles sit there, and an index column has no name.
    widths = [_filled(cells[1:]) for cells in rows]
    usual = sorted(widths)[len(widths) // 2]
    first_full = next(
        i for i, width in enumerate(widths) if (width and 2 * width > usual) or not usual
    )
    for index, cells in enumerate(rows):
        if names_text(cells, wanted) and (wanted or not any(map(_is_sentence, cells))):
            return index
        if widths[index] and any(map(_is_sentence, cells)) and index >= first_full:
            break
    return first_full


def _check_header(header: Cells, place: str, source: Source) -> None:
    """A table with no header must not lose its first row in silence."""
    if not any(is_prose(cell) and "?" not in cell for cell in header):
        return
    if any(_is_sentence(cell) or str(cell).isdigit() for cell in header):
        raise NoTextError(
            f"{place} reads like data, not column names; add a header row, or if this is one, "
            "name the text's column with --text-column"
        )
    source.note(f"took {place} for the column names")


def _is_sentence(cell: object) -> bool:
    """A column's name may be long, as a form's question is, but it doesn't end like this."""
    text = str(cell).strip()
    return is_prose(text) and (text.endswith((".", "!")) or (len(text) > 80 and "?" not in text))


def _filled(cells: Cells) -> int:
    return sum(not isinstance(cell, str) or bool(cell.strip()) for cell in cells)


def _names(header: Cells) -> tuple[list[str], set[str]]:
    """A distinct name for each column, and which of them had none."""
    names: dict[str, bool] = {}
    for number, cell in enumerate(header, 1):
        given = str(cell).strip()
        name = given or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = bool(given)
    return list(names), {name for name, is_given in names.items() if not is_given}
