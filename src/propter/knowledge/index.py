"""Looking up the facts about an event."""

import hashlib
import sqlite3
import threading
import weakref
from collections import Counter
from pathlib import Path

from propter.errors import InputError
from propter.formats.fetching import cache_folder
from propter.knowledge.facts import TUPLE_RELATIONS, Fact, term_key

FORMAT_VERSION = 1

_LOOK_UP = "SELECT head, relation, tail, weight FROM facts WHERE key = ? ORDER BY rank"


def default_index() -> Path:
    return cache_folder() / "conceptnet.sqlite"


class KnowledgeIndex:
    """A read-only index that `build_index` wrote. Threads may share it."""

    def __init__(self, file: str | Path | None = None) -> None:
        self.file = Path(file) if file else default_index()
        if not self.file.is_file():
            raise InputError(
                f"no knowledge index at {self.file}. Make one with: propter knowledge build"
            )
        address = f"{self.file.resolve().as_uri()}?mode=ro"
        self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._lock = threading.Lock()
        if (version := self._query("PRAGMA user_version")[0][0]) > FORMAT_VERSION:
            raise InputError(f"{self.file} has index format {version}. Upgrade propter.")
        self.source, self.edges = self._query("SELECT source, edges FROM about")[0]

    def facts(self, term: str) -> list[Fact]:
        """Facts with the term at either end, strongest first.

        An unknown term of several words takes the facts of its longest known word.
        """
        key = term_key(term)
        for candidate in dict.fromkeys([key, *sorted(key.split(), key=len, reverse=True)]):
            if candidate and (rows := self._query(_LOOK_UP, candidate)):
                return [Fact(*row) for row in rows]
        return []

    def tuples(self, term: str, per_relation: int) -> list[Fact]:
        """The strongest facts in each of CF-ECI's relations."""
        taken: Counter[str] = Counter()
        chosen = []
        for fact in self.facts(term):
            taken[fact.relation] += 1
            if fact.relation in TUPLE_RELATIONS and taken[fact.relation] <= per_relation:
                chosen.append(fact)
        return chosen

    def digest(self) -> str:
        with self.file.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]

    def _query(self, statement: str, *values: str) -> list[sqlite3.Row]:
        try:
            with self._lock:
                return self._database.execute(statement, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self.file} is not a usable knowledge index: {error}") from error
