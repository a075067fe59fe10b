"""Excel and OpenDocument workbooks: each visible sheet that has a column of text."""

import zipfile
from dataclasses import replace

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from propter.document import Document
from propter.errors import InputError
from propter.formats.limits import check_archive
from propter.formats.meta import SHEET, set_aside
from propter.formats.readers import Items, Source
from propter.formats.readers.columns import NoTextError
from propter.formats.readers.grid import Rows, named_rows
from propter.formats.readers.records import from_table
from propter.formats.readers.values import plain_values


def read(source: Source) -> Items:
    if zipfile.is_zipfile(source.path):
        check_archive(source.path)
    without_text: list[str] = []
    has_text = False
    with CalamineWorkbook.from_path(source.path) as workbook:
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible or sheet.typ != SheetTypeEnum.WorkSheet:
                continue
            cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            try:
                for item in _read_sheet(cells, source):
                    has_text = True
                    yield item
            except NoTextError as error:
                without_text.append(f"sheet {sheet.name!r}: {error}")
    if without_text and not has_text:
        raise InputError("; ".join(without_text))
    for reason in without_text:
        source.note(f"left out {reason}")


def _read_sheet(sheet: CalamineSheet, source: Source) -> Items:
    try:
        for item in from_table(named_rows(_rows(sheet), source), source):
            if isinstance(item, Document):
                yield replace(item, meta=set_aside(item.meta, [SHEET]) | {SHEET: sheet.name})
            else:
                yield InputError(f"sheet {sheet.name!r}: {item}")
    except NoTextError:
        raise
    except InputError as error:
        yield InputError(f"sheet {sheet.name!r}: {error}")


def _rows(sheet: CalamineSheet) -> Rows:
    if not sheet.height:
        return
    for number, row in enumerate(sheet.iter_rows(), 1):
        whole = [int(c) if isinstance(c, float) and c.is_integer() else c for c in row]
        yield f"row {number}", plain_values(whole)
