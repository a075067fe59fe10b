"""Drawing a pairwise method's training pairs. Development and test pairs are never sampled."""

import random
from collections.abc import Sequence
from typing import TypeVar

from propter.methods.pairwise.pairs import Labelled, Pair
from propter.methods.pairwise.views import Viewer

Item = TypeVar("Item")
Pools = Sequence[tuple[Labelled, float]]
"""Each source's pairs, with its rate."""


def draw(
    pools: Pools, *, positive_copies: float, negatives: float, generator: random.Random
) -> list[tuple[Pair, bool]]:
    """Shuffled pairs and labels, with causal pairs over-sampled and the others sampled."""
    drawn = []
    for labelled, rate in pools:
        for pair, label in zip(labelled.pairs, labelled.labels.tolist(), strict=True):
            expected = rate * (positive_copies if label else negatives)
            drawn += [(pair, label)] * int(expected + generator.random())
    generator.shuffle(drawn)
    return drawn


def sorted_by_input(
    drawn: list[tuple[Pair, bool]], viewer: Viewer, generator: random.Random
) -> list[tuple[Pair, bool]]:
    """Short inputs first, and equal inputs side by side."""
    inputs = [viewer.factual(pair).ids for pair, _ in drawn]
    places = {ids: (len(ids), generator.random()) for ids in inputs}
    return [drawn[row] for row in sorted(range(len(drawn)), key=lambda row: places[inputs[row]])]


def batches_of(items: list[Item], size: int, generator: random.Random) -> list[list[Item]]:
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    generator.shuffle(batches)
    return batches
