"""The report: one HTML file with the strongest edges, their evidence and their documents."""

import json
import re
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from propter.graph.edges import Rows
from propter.report import asset
from propter.report.views import Views

if TYPE_CHECKING:
    from propter.graph.causal import CausalGraph

MOST_EDGES = 8_000
_WORDINGS = 8
_STEPS = np.arange(21) / 20  # the slider's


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
    views = Views(graph.mentions)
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


def _evidence(graph: "CausalGraph", row: int, views: Views) -> dict[str, Any]:
    found = graph.quoter.evidence(row)
    return {"place": found.place, "score": found.score, "parts": found.parts(), **views.of(row)}
