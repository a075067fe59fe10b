"""Edges and links as flat rows."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from propter.formats.meta import PAGE_STARTS, SOURCE
from propter.graph.evidence import Evidence
from propter.graph.mentions import NAME

if TYPE_CHECKING:
    from propter.graph.causal import CausalGraph

EVIDENCE_COLUMNS = {
    "sentence": str,
    "document": str,
    "source": str,
    "page": int,
    "cause_start": int,
    "cause_end": int,
    "effect_start": int,
    "effect_end": int,
}
EDGE_COLUMNS = {
    "cause": str,
    "effect": str,
    "directed": bool,
    "documents": int,
    "confidence": float,
    **EVIDENCE_COLUMNS,
}


def edge_rows(graph: "CausalGraph", evidence: int) -> Iterator[tuple[Any, ...]]:
    """Each edge as `EDGE_COLUMNS`, with its surest evidence unless none is wanted."""
    for edge in graph.edges(evidence=min(evidence, 1)):
        cells = _evidence_cells(edge.evidence[0]) if evidence else (None,) * len(EVIDENCE_COLUMNS)
        yield edge.cause, edge.effect, edge.directed, edge.documents, edge.confidence, *cells


def link_rows(graph: "CausalGraph") -> Iterator[dict[str, Any]]:
    """Each link, in document order. A document's own fields follow as `meta.FIELD`."""
    mentions, names = graph.mentions, graph.node_table.names
    for row in graph.kept.tolist():
        evidence = graph.quoter.evidence(row)
        cause, effect = graph.ends[row]
        cause_phrase, effect_phrase = mentions.events[row, :, NAME]
        meta = mentions.sources[mentions.source[row]].meta
        yield {
            "cause": names[cause],
            "effect": names[effect],
            "directed": bool(mentions.directed[row]),
            "score": evidence.score,
            "cause_phrase": mentions.names[cause_phrase],
            "effect_phrase": mentions.names[effect_phrase],
            **dict(zip(EVIDENCE_COLUMNS, _evidence_cells(evidence), strict=True)),
            **{f"meta.{k}": v for k, v in meta.items() if k not in (SOURCE, PAGE_STARTS)},
        }


def _evidence_cells(found: Evidence) -> tuple[Any, ...]:
    return found.sentence, found.document, found.source, found.page, *found.cause, *found.effect
