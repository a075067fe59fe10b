"""Parquet tables, a few rows at a time."""

from propter.formats.parquet import holds_results, read_part, rows_of
from propter.formats.readers import Items, Source
from propter.formats.readers.records import from_table
from propter.formats.readers.values import plain_values


def read(source: Source) -> Items:
    if holds_results(source.path):
        return read_part(source.path)
    rows = enumerate(rows_of(source.path), 1)
    return from_table(((f"row {number}", plain_values(row)) for number, row in rows), source)
