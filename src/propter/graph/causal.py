"""The causal graph of many documents."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from propter.document import Document
from propter.errors import InputError
from propter.formats.results import read_results
from propter.graph.edges import Rows, documents_of_nodes, edge_groups, link_nodes
from propter.graph.evidence import Evidence, Quoter
from propter.graph.mentions import Mentions
from propter.graph.nodes import Node, Nodes
from propter.graph.selection import describe, matching
from propter.graph.words import Merge

if TYPE_CHECKING:
    import networkx

    from propter.graph.questions import Answer


@dataclass(frozen=True, slots=True)
class Edge:
    cause: str
    effect: str
    directed: bool
    documents: int
    confidence: float
    """The score of its surest link."""
    evidence: list[Evidence]
    """The surest links, each from another document."""


def build_graph(
    results: str | Path | Iterable[Document],
    *,
    merge: Merge | str = Merge.NORMAL,
    where: Mapping[str, Any] | None = None,
    threshold: float = 0.0,
) -> "CausalGraph":
    """Merge results, given as a path or as documents, into a graph.

    `where` keeps the documents whose `meta` has these values, and `threshold` the links that score
    at least so much.
    """
    if merge not in list(Merge):
        raise InputError(f"merge must be one of {', '.join(Merge)}, not {merge!r}")
    if not 0 <= threshold <= 1:
        raise InputError(f"the threshold must be between 0 and 1, not {threshold}")
    documents = read_results(results) if isinstance(results, str | Path) else results
    documents = matching(documents, where) if where else documents
    return CausalGraph(Mentions(documents, Merge(merge), threshold), where or {})


class CausalGraph:
    """Get one from `build_graph`."""

    def __init__(self, mentions: Mentions, where: Mapping[str, Any]) -> None:
        self.mentions = mentions
        self.filter = describe(where)
        """Which documents were kept, in words; empty if all were."""
        self.quoter = Quoter(mentions)
        self.ends = link_nodes(mentions)
        # A link between two wordings of one event says nothing about causes.
        self.kept = np.flatnonzero(self.ends[:, 0] != self.ends[:, 1])
        self.node_table = Nodes(mentions, documents_of_nodes(mentions, self.ends, self.kept))
        self.groups = edge_groups(mentions, self.ends, self.kept)
        """The links of each edge."""

    def __repr__(self) -> str:
        return f"<CausalGraph: {self.summary()}>"

    def counts(self) -> dict[str, int]:
        return {
            "documents": len(self.mentions.sources),
            "duplicates": self.mentions.duplicates,
            "nodes": int(np.count_nonzero(self.node_table.documents)),
            "edges": len(self.groups),
        }

    def summary(self) -> str:
        counts = self.counts()
        summary = "{nodes:,} nodes and {edges:,} edges from {documents:,} documents"
        summary += " (duplicates left out: {duplicates:,})" if counts["duplicates"] else ""
        return summary.format(**counts)

    def nodes(self) -> Iterator[Node]:
        """Those in most documents first."""
        order = np.argsort(-self.node_table.documents, kind="stable")[: self.counts()["nodes"]]
        return (self.node_table[number] for number in order.tolist())

    def edges(self, *, evidence: int = 3) -> Iterator[Edge]:
        """Those in most documents first, then the surest, each with its best `evidence`."""
        return (self.edge(rows, evidence) for rows in self.groups)

    def edge(self, rows: Rows, evidence: int) -> Edge:
        """The edge of one of `groups`."""
        surest = rows[0]
        cause, effect = self.ends[surest].tolist()
        return Edge(
            self.node_table.names[cause],
            self.node_table.names[effect],
            bool(self.mentions.directed[surest]),
            len(rows),
            float(self.mentions.score[surest]),
            [self.quoter.evidence(row) for row in rows[:evidence].tolist()],
        )

    def links_at(self, nodes: list[int]) -> Rows:
        """The links that start or end at any of `nodes`."""
        rows, bounds = self._links_by_node
        return np.unique(np.concatenate([rows[bounds[node] : bounds[node + 1]] for node in nodes]))

    @cached_property
    def _links_by_node(self) -> tuple[Rows, Rows]:
        ends = self.ends[self.kept].ravel()
        order = np.argsort(ends)
        bounds = np.searchsorted(ends[order], np.arange(len(self.mentions.keys) + 1))
        return self.kept[order // 2], bounds

    def why(self, term: str, *, depth: int = 1, top: int = 10, evidence: int = 2) -> "Answer":
        """The `top` causes of the events that `term` names, and theirs, `depth` steps back."""
        from propter.graph.questions import Question

        return Question(self, "causes", top, evidence).answer(term, depth)

    def effects(self, term: str, *, depth: int = 1, top: int = 10, evidence: int = 2) -> "Answer":
        """Like `why`, forwards."""
        from propter.graph.questions import Question

        return Question(self, "effects", top, evidence).answer(term, depth)

    def table(self) -> list[dict[str, Any]]:
        """One row for each link of each document, as `pandas.DataFrame` takes them."""
        from propter.graph.tables import link_rows

        return list(link_rows(self))

    def to_networkx(self, *, evidence: int = 3) -> "networkx.MultiDiGraph[str]":
        """Nodes are names. Only an undirected edge can lie beside another."""
        import networkx

        network: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
        for node in self.nodes():
            network.add_node(node.name, documents=node.documents, wordings=node.wordings)
        for edge in self.edges(evidence=evidence):
            fields = ("directed", "documents", "confidence", "evidence")
            network.add_edge(edge.cause, edge.effect, **{f: getattr(edge, f) for f in fields})
        return network

    def save(self, path: str | Path, *, evidence: int = 3) -> None:
        """Write .html, .graphml, .dot, .csv or .json."""
        from propter.graph.writers import save

        save(self, Path(path), evidence)
