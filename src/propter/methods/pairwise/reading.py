"""From views to the vectors that the heads classify."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from propter.methods.encoder import Encoder
from propter.methods.pairwise.pairs import Ids, Pair, fingerprint
from propter.methods.pairwise.views import View, Viewer
from propter.methods.precision import mixed_precision

_PIECES_IN_A_PASS = 2048
_PADDING_IN_A_PASS = 128


def read_views(encoder: Encoder, views: Sequence[View]) -> Tensor:
    """[N, 3, width]: the first piece's vector, and the mean vector of each event.

    Views with the same ids, such as the pairs of one sentence, share an encoder pass.
    """
    rows_of: dict[Ids, list[int]] = defaultdict(list)
    for row, view in enumerate(views):
        rows_of[view.ids].append(row)
    pooled, order = [], []
    with mixed_precision(encoder.transformer.device):
        for batch in _like_lengths(list(rows_of)):
            vectors = encoder(*encoder.pad([np.array(ids) for ids in batch])).float()
            for ids, own in zip(batch, vectors, strict=True):
                pooled.append(_pool(own, [views[row] for row in rows_of[ids]]))
                order += rows_of[ids]
    return torch.cat(pooled)[torch.tensor(order).argsort()]


def _like_lengths(sequences: list[Ids]) -> Iterator[list[Ids]]:
    batch: list[Ids] = []
    for ids in sorted(sequences, key=len):
        size = (len(batch) + 1) * len(ids)
        padding = size - len(ids) - sum(map(len, batch))
        if batch and (size > _PIECES_IN_A_PASS or padding > _PADDING_IN_A_PASS):
            yield batch
            batch = []
        batch.append(ids)
    yield batch


def _pool(vectors: Tensor, views: list[View]) -> Tensor:
    spans = torch.tensor([((0, 1), v.first, v.second) for v in views], device=vectors.device)
    positions = torch.arange(len(vectors), device=vectors.device)
    inside = (spans[..., :1] <= positions) & (positions < spans[..., 1:])
    with torch.autocast(vectors.device.type, enabled=False):
        return (inside / inside.sum(-1, keepdim=True)) @ vectors


class VectorCache:
    """What a finished encoder has read, so that the heads built on it read each view once."""

    def __init__(self, state: dict[str, Tensor] | None = None) -> None:
        self.vectors: dict[int, Tensor] = {}
        if state:
            self.vectors = dict(zip(state["keys"].tolist(), state["vectors"], strict=True))

    @torch.no_grad()
    def read(self, encoder: Encoder, views: Sequence[View]) -> Tensor:
        keys = [fingerprint(*view) for view in views]
        if new := {key: v for key, v in zip(keys, views, strict=True) if key not in self.vectors}:
            self.vectors |= zip(new, read_views(encoder, list(new.values())).cpu(), strict=True)
        return torch.stack([self.vectors[key] for key in keys]).to(encoder.transformer.device)

    def state(self) -> dict[str, Tensor]:
        keys = torch.tensor(list(self.vectors))
        return {"keys": keys, "vectors": torch.stack(list(self.vectors.values()))}


@torch.no_grad()
def read_tuples(encoder: Encoder, viewer: Viewer, pairs: Sequence[Pair]) -> Tensor:
    """[N, 2, 2 * width]: for each event, the mean of [head; tail] over its tuples (CF-ECI, eq. 3).

    A concept is the normalised mean of its pieces' input embeddings. No tuples give zeros.
    """
    table: Tensor = encoder.transformer.get_input_embeddings().weight

    def pooled(term: str) -> Tensor:
        concepts = [viewer.ids_of(end) for f in viewer.facts(term) for end in (f.head, f.tail)]
        if not concepts:
            return table.new_zeros(2 * table.shape[1])
        ids = torch.tensor([piece for ids in concepts for piece in ids], dtype=torch.long)
        starts = torch.tensor([0, *map(len, concepts[:-1])]).cumsum(0)
        means = functional.embedding_bag(ids.to(table.device), table, starts.to(table.device))
        return functional.layer_norm(means, table.shape[1:]).view(len(concepts) // 2, -1).mean(0)

    terms = [mention.event.text for pair in pairs for mention in (pair.first, pair.second)]
    by_term = {term: pooled(term) for term in set(terms)}
    return torch.stack([by_term[term] for term in terms]).view(len(pairs), 2, -1)
