"""Drawing the one-pass model's batches for each epoch."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice

from propter.methods.one_pass.examples import Example, join_examples

_SHARE_JOINED = 0.6


def plan_epochs(
    pools: Sequence[tuple[list[Example], float]],
    *,
    epochs: int,
    batch_pieces: int,
    window_size: int,
    reach: int,
    seed: int,
) -> list[list[list[Example]]]:
    """Each epoch's batches, drawn from pools of examples at each pool's rate."""
    generator = random.Random(seed)
    streams = [(_endless(pool, generator), math.ceil(len(pool) * rate)) for pool, rate in pools]
    plan = []
    for _ in range(epochs):
        drawn = [list(islice(stream, count)) for stream, count in streams]
        examples = [e for part in drawn for e in _join_some(part, window_size, reach, generator)]
        batches = list(_batches(examples, batch_pieces, generator))
        generator.shuffle(batches)
        plan.append(batches)
    return plan


def _endless(pool: list[Example], generator: random.Random) -> Iterator[Example]:
    while True:
        yield from generator.sample(pool, len(pool))


def _join_some(
    examples: list[Example], window_size: int, reach: int, generator: random.Random
) -> Iterator[Example]:
    group: list[Example] = []
    room = 0
    for example in examples:
        size = example.window.size
        if not example.whole or generator.random() > _SHARE_JOINED:
            yield example
            continue
        if group and (size > room or example.scheme != group[0].scheme):
            yield join_examples(group, reach)
            group = []
        if not group:
            room = generator.randint(window_size // 4, window_size)
        group.append(example)
        room -= size
    if group:
        yield join_examples(group, reach)


def _batches(
    examples: list[Example], batch_pieces: int, generator: random.Random
) -> Iterator[list[Example]]:
    """Examples of like length go together, since padding costs as much as text."""
    batch: list[Example] = []
    for example in sorted(examples, key=lambda e: (e.window.size, generator.random())):
        if batch and (len(batch) + 1) * (example.window.size + 2) > batch_pieces:
            yield batch
            batch = []
        batch.append(example)
    if batch:
        yield batch
