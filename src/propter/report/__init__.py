"""HTML: a document with arcs, and the report on a graph."""

from functools import cache
from importlib.resources import files


@cache
def asset(name: str) -> str:
    return (files(__name__) / "assets" / name).read_text(encoding="utf-8")
