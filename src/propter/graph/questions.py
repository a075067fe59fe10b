"""What causes an event, and what it causes."""

from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Literal

import numpy as np

from propter.errors import InputError
from propter.graph.edges import Groups, Rows, grouped
from propter.graph.evidence import Evidence
from propter.graph.terms import nodes_named

if TYPE_CHECKING:
    from propter.graph.causal import CausalGraph

DEEPEST = 12
_BRANCHES = 3  # followed from each event after the first step


@dataclass(slots=True)
class Finding:
    """One cause, or one effect."""

    name: str
    documents: int
    confidence: float
    directed: bool
    evidence: list[Evidence]
    chain: list["Finding"] = field(default_factory=list)
    """Its own causes, or its own effects."""
    stop: Literal["end", "cycle", "repeat", "depth"] | None = None
    """Why `chain` is empty: the documents name no more (a root cause), it leads back to where it
    came from, it is followed elsewhere in the answer, or the depth is reached."""


@dataclass(frozen=True, slots=True)
class Answer:
    term: str
    asked: Literal["causes", "effects"]
    matches: list[str]
    """The nodes that the term names, those in most documents first."""
    documents: int
    """How many documents give any answer."""
    total: int
    """How many answers there are, of which `findings` holds the first."""
    findings: list[Finding]


_Step = tuple[int, Finding, frozenset[int]]  # a node, its finding, and the nodes that led to it


@dataclass(frozen=True, slots=True)
class Question:
    graph: "CausalGraph"
    asked: Literal["causes", "effects"]
    top: int
    evidence: int

    def answer(self, term: str, depth: int) -> Answer:
        if not 1 <= depth <= DEEPEST:
            raise InputError(f"the depth must be between 1 and {DEEPEST}, not {depth}")
        if self.top < 1 or self.evidence < 0:
            raise InputError("top must be at least 1, and evidence at least 0")
        nodes = nodes_named(self.graph, term)
        groups = self._neighbours(nodes)
        steps = self._steps(groups, nodes, self.top, frozenset())
        findings = [finding for _, finding, _ in steps]
        matched, followed = set(nodes), set[int]()
        for remaining in reversed(range(depth)):  # breadth first, so the shortest chain is shown
            steps = [
                later
                for step in steps
                for later in self._follow(step, matched, followed, remaining)
            ]
        names = [self.graph.node_table.names[node] for node in nodes]
        documents = len(np.unique(self.graph.mentions.source[groups.rows]))
        return Answer(term, self.asked, names, documents, len(groups), findings)

    def _follow(
        self, step: _Step, matched: set[int], followed: set[int], remaining: int
    ) -> list[_Step]:
        node, finding, path = step
        if node in path or node in matched:
            finding.stop = "cycle" if path else "repeat"
        elif node in followed:
            finding.stop = "repeat"
        elif not (groups := self._neighbours([node])):
            finding.stop = "end"
        elif not remaining:
            finding.stop = "depth"
        else:
            followed.add(node)
            steps = self._steps(groups, [node], min(self.top, _BRANCHES), path | {node})
            finding.chain = [later for _, later, _ in steps]
            return steps
        return []

    def _neighbours(self, nodes: list[int]) -> Groups:
        """The links that lead to `nodes`, or from them, grouped by their other end."""
        graph, near = self.graph, int(self.asked == "causes")
        rows = graph.links_at(nodes)
        rows = rows[np.isin(graph.ends[rows, near], nodes) | (graph.mentions.directed[rows] == 0)]
        others = self._other_ends(rows, nodes)
        return grouped(graph.mentions, rows, others * 2 + graph.mentions.directed[rows])

    def _other_ends(self, rows: Rows, nodes: list[int]) -> Rows:
        ends, near = self.graph.ends[rows].astype(np.intp), int(self.asked == "causes")
        return np.where(np.isin(ends[:, near], nodes), ends[:, 1 - near], ends[:, near])

    def _steps(
        self, groups: Groups, nodes: list[int], limit: int, path: frozenset[int]
    ) -> list[_Step]:
        steps = []
        for rows in islice(groups, limit):
            edge = self.graph.edge(rows, self.evidence)
            node = int(self._other_ends(rows[:1], nodes)[0])
            name = self.graph.node_table.names[node]
            finding = Finding(name, edge.documents, edge.confidence, edge.directed, edge.evidence)
            steps.append((node, finding, path))
        return steps
