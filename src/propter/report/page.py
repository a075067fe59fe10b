"""The report: one HTML file with the strongest edges, their evidence and their documents."""

import base64
import gzip
import json
import re
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from propter.graph.edges import Rows
from propter.graph.mentions import START, TRIGGER_START
from propter.report import asset
from propter.report.arcs import unstyled_arcs

if TYPE_CHECKING:
    from propter.graph.causal import CausalGraph

MOST_EDGES = 8_000
VIEW_BYTES = 2_500_000
_WORDINGS = 8
_STEPS = np.arange(21) / 20  # the slider's
_EXCERPT, _OVERLAP = 12_000, 2_000  # characters of a long document in one view


def report_html(graph: "CausalGraph", *, evidence: int = 3) -> str:
    # With "<" escaped, no text can close the script element or open a comment in it.
    data = json.dumps(_data(graph, evidence), separators=(",", ":")).replace("<", "\\u003c")
    return re.sub(
        r"/\* include (\S+) \*/",
        lambda found: data if found[1] == "data" else asset(found[1]),
        asset("report.html"),
    )


def _data(graph: "CausalGraph", evidence: int) -> dict[str, Any]:
    numbers: dict[int, int] = {}
    views = _Views(graph)
    edges = []
    for rows in islice(graph.groups, MOST_EDGES):
        cause, effect = (numbers.setdefault(n, len(numbers)) for n in graph.ends[rows[0]].tolist())
        edges.append(
            {
                "cause": cause,
                "effect": effect,
                "directed": bool(graph.mentions.directed[rows[0]]),
                "confidence": float(graph.mentions.score[rows[0]]),
                "counts": _counts(graph, rows),
                "evidence": [_evidence(graph, row, views) for row in rows[:evidence].tolist()],
            }
        )
    nodes = [
        {"name": node.name, "documents": node.documents, "wordings": node.wordings[:_WORDINGS]}
        for node in map(graph.node_table.__getitem__, numbers)
    ]
    summary = {"counts": graph.counts(), "filter": graph.filter}
    return summary | {"nodes": nodes, "edges": edges, "views": views.packed}


def _counts(graph: "CausalGraph", rows: Rows) -> list[int]:
    """The edge's documents that the slider keeps at each step, for as long as there are any."""
    counts = np.searchsorted(-graph.mentions.score[rows], -_STEPS, side="right")
    return [count for count in counts.tolist() if count]


def _evidence(graph: "CausalGraph", row: int, views: "_Views") -> dict[str, Any]:
    found = graph.quoter.evidence(row)
    return {"place": found.place, "score": found.score, "parts": found.parts(), **views.of(row)}


class _Views:
    """Documents with their arcs, compressed, for as long as they fit in `VIEW_BYTES`."""

    def __init__(self, graph: "CausalGraph") -> None:
        self.packed: list[str] = []
        self._graph = graph
        self._numbers: dict[tuple[int, int], int] = {}
        self._room = VIEW_BYTES

    def of(self, row: int) -> dict[str, Any]:
        """Which view shows a link, and where its triggers start there."""
        source, events = int(self._graph.mentions.source[row]), self._graph.mentions.events[row]
        start = max(0, int(events[:, START].min()) // _EXCERPT * _EXCERPT - _OVERLAP)
        if (source, start) not in self._numbers:
            if self._room <= 0:
                return {}
            self._numbers[source, start] = len(self.packed)
            self.packed.append(self._pack(source, start))
            self._room -= len(self.packed[-1])
        marks = (events[:, TRIGGER_START] - start).tolist()
        return {"view": self._numbers[source, start], "marks": marks}

    def _pack(self, source: int, start: int) -> str:
        length = _EXCERPT + 2 * _OVERLAP
        excerpt = self._graph.quoter.excerpt(source, start, start + length)
        html = unstyled_arcs(excerpt, width=120)
        if start or len(excerpt.text) == length:
            html = f'<p class="note">An excerpt, from character {start:,}.</p>{html}'
        return base64.b64encode(gzip.compress(html.encode(), 6, mtime=0)).decode()
