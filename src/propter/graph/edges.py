"""Links grouped into edges. A document counts once for an edge, with its surest link."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from propter.graph.mentions import NAME, Mentions, Numbers

Rows = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Groups:
    """Groups of links: those in most documents first, then the surest."""

    rows: Rows
    """A link from each document of each group. Within a group, the surest is first."""
    starts: Rows
    documents: Rows

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Rows]:
        for start, count in zip(self.starts, self.documents, strict=True):
            yield self.rows[start : start + count]


def grouped(mentions: Mentions, rows: Rows, labels: NDArray[np.int64]) -> Groups:
    """Group `rows` by their `labels`."""
    order = np.lexsort((-mentions.score[rows], mentions.source[rows], labels))
    rows, labels = rows[order], labels[order]
    surest = _changes(labels) | _changes(mentions.source[rows])
    rows, labels = rows[surest], labels[surest]
    rows = rows[np.lexsort((-mentions.score[rows], labels))]
    starts = np.flatnonzero(_changes(labels))
    documents = np.diff(starts, append=len(rows))
    ranks = np.lexsort((-mentions.score[rows[starts]], -documents))
    return Groups(rows, starts[ranks], documents[ranks])


def link_nodes(mentions: Mentions) -> Numbers:
    """The nodes of each link's cause and effect."""
    return mentions.node_of_name[mentions.events[:, :, NAME]]


def edge_groups(mentions: Mentions, ends: Numbers, kept: Rows) -> Groups:
    """One group for each edge. An undirected link is the same edge whichever way it is written."""
    pairs, directed = ends[kept].astype(np.int64), mentions.directed[kept]
    pairs[directed == 0] = np.sort(pairs[directed == 0])
    labels = np.ravel_multi_index((*pairs.T, directed), (len(mentions.keys) + 1,) * 2 + (2,))
    return grouped(mentions, kept, labels)


def documents_of_nodes(mentions: Mentions, ends: Numbers, kept: Rows) -> Rows:
    """In how many documents each node is linked."""
    total = max(1, len(mentions.sources))
    pairs = np.sort((ends[kept].astype(np.int64) * total + mentions.source[kept, None]).ravel())
    return np.bincount(pairs[_changes(pairs)] // total, minlength=len(mentions.keys))


def _changes(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    changes: NDArray[np.bool_] = np.diff(values, prepend=-1) != 0
    return changes
