"""The nodes of a graph, and what to call them."""

from dataclasses import dataclass

import numpy as np

from propter.graph.edges import Rows
from propter.graph.mentions import NAME, Mentions


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    """The first wording. No two nodes have the same."""
    documents: int
    wordings: list[str]
    """The names that were merged, the short and common ones first."""


class Nodes:
    """Nodes by number."""

    def __init__(self, mentions: Mentions, documents: Rows) -> None:
        self.documents = documents
        self._wordings = mentions.names
        uses = np.bincount(mentions.events[:, :, NAME].ravel(), minlength=len(mentions.names))
        merit = uses * np.fromiter(map(_plainness, mentions.names), dtype=np.float64)
        self._order = np.lexsort((-merit, mentions.node_of_name))
        self._bounds = np.searchsorted(
            mentions.node_of_name[self._order], np.arange(len(documents) + 1)
        )
        best = self._order[self._bounds[:-1]].tolist()
        self.names = [mentions.names[number] for number in best]

    def __getitem__(self, number: int) -> Node:
        names = self._order[self._bounds[number] : self._bounds[number + 1]].tolist()
        wordings = [self._wordings[name] for name in names]
        return Node(self.names[number], int(self.documents[number]), wordings)


def _plainness(name: str) -> float:
    """Even if it is somewhat rarer, "rain" names a node better than "Heavy rain" or "rained"."""
    return 0.25 ** (name.count(" ") + name.endswith("ed")) * (0.9 if name[:1].isupper() else 1)
