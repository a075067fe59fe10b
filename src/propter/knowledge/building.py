"""Writing the index. SQLite sorts on disk, so memory does not grow with the dump."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from propter.errors import InputError
from propter.formats.output import refuse_overwriting, replacing
from propter.knowledge.conceptnet import read_dump
from propter.knowledge.facts import Fact, term_key
from propter.knowledge.index import FORMAT_VERSION

FACTS_PER_RELATION = 5

_CREATE = f"""
PRAGMA journal_mode = OFF;
PRAGMA user_version = {FORMAT_VERSION};
CREATE TEMP TABLE found (key, is_tail, head, relation, tail, weight);
CREATE TABLE about (source TEXT, edges INTEGER);
CREATE TABLE facts (
    key TEXT, rank INTEGER, head TEXT, relation TEXT, tail TEXT, weight REAL,
    PRIMARY KEY (key, rank)
) WITHOUT ROWID;
"""
_BEST_FIRST = "ORDER BY weight DESC, is_tail, relation, head, tail"
# The dump repeats a fact for each sense of its terms, so repeats are merged before ranking.
_KEEP_BEST = f"""
WITH merged AS (
    SELECT key, min(is_tail) AS is_tail, head, relation, tail, max(weight) AS weight
    FROM found GROUP BY key, relation, head, tail
), placed AS (
    SELECT *, row_number() OVER (PARTITION BY key, relation {_BEST_FIRST}) AS place FROM merged
)
INSERT INTO facts
SELECT key, row_number() OVER (PARTITION BY key {_BEST_FIRST}), head, relation, tail, weight
FROM placed WHERE place <= {FACTS_PER_RELATION}
"""


def build_index(source: str, output: Path) -> None:
    """Index a dump, given as a path or URL, under the lemmas of each fact's head and tail."""
    refuse_overwriting(output, [Path(source)])
    try:
        with replacing(output) as draft, closing(sqlite3.connect(draft)) as database, database:
            _fill(database, source)
    except sqlite3.Error as error:
        raise InputError(f"cannot write {output}: {error}") from error


def _fill(database: sqlite3.Connection, source: str) -> None:
    database.executescript(_CREATE)
    rows = database.executemany("INSERT INTO found VALUES (?,?,?,?,?,?)", _rows(read_dump(source)))
    if rows.rowcount < 1:
        raise InputError(f"{source} has no English facts in the relations that propter uses")
    database.execute("INSERT INTO about VALUES (?, ?)", (Path(source).name, rows.rowcount // 2))
    database.execute(_KEEP_BEST)


def _rows(facts: Iterable[Fact]) -> Iterator[tuple[object, ...]]:
    for fact in facts:
        head, tail = term_key(fact.head), term_key(fact.tail)
        if head != tail:
            yield head, False, *fact
            yield tail, True, *fact
