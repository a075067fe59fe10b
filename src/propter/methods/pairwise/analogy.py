"""KADE (Wu et al., 2023): refine each event with the most similar events of the training data."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from propter.methods.pairwise.factual import FactualHead, Features, Head

Quote = tuple[str, int, int]
"""A sentence, and where in it an event lies."""


class Memory(nn.Module):
    """One vector for each event of the training data."""

    vectors: Tensor
    identities: Tensor

    def __init__(self, quotes: list[Quote], width: int) -> None:
        super().__init__()
        self.quotes = quotes
        self.register_buffer("vectors", torch.zeros(len(quotes), width))
        self.register_buffer("identities", torch.zeros(len(quotes), dtype=torch.long))

    @torch.no_grad()
    def nearest(self, events: Tensor, identities: Tensor, count: int) -> tuple[Tensor, Tensor]:
        """The cosine and row of each event's neighbours. An event never retrieves itself."""
        lengths = self.vectors.norm(dim=-1).clamp(min=1e-9)
        with torch.autocast(events.device.type, enabled=False):
            cosines = functional.normalize(events, dim=-1) @ self.vectors.T / lengths
        cosines.masked_fill_(identities[..., None] == self.identities, -torch.inf)
        best = cosines.topk(min(count, len(self.vectors) - 1))
        return best.values, best.indices


class MeanFusion(nn.Module):
    """Eq. 3."""

    def __init__(self, own_share: float) -> None:
        super().__init__()
        self.own_share = own_share

    def forward(self, events: Tensor, neighbours: Tensor, _cosines: Tensor) -> Tensor:
        return self.own_share * events + (1 - self.own_share) * neighbours.mean(-2)


class GraphFusion(nn.Module):
    """Eq. 4 to 7: two GCN layers on the star of an event and its neighbours, with self-loops."""

    def __init__(self, width: int) -> None:
        super().__init__()
        # As relu(x) - relu(-x) is x, the layers start as plain averaging over the graph, and the
        # first stage's classifier stays usable.
        both_signs = torch.cat([torch.eye(width), -torch.eye(width)], dim=1)
        self.first = nn.Parameter(both_signs)
        self.second = nn.Parameter(both_signs.T.contiguous())

    def forward(self, events: Tensor, neighbours: Tensor, cosines: Tensor) -> Tensor:
        nodes = torch.cat([events.unsqueeze(-2), neighbours], dim=-2)
        adjacency = torch.diag_embed(torch.ones_like(nodes[..., 0]))
        adjacency[..., 0, 1:] = adjacency[..., 1:, 0] = cosines.clamp(min=0)
        scale = adjacency.sum(-1).rsqrt()
        adjacency = scale[..., :, None] * adjacency * scale[..., None, :]
        hidden = (adjacency @ nodes @ self.first).relu()
        return (adjacency[..., :1, :] @ hidden).squeeze(-2) @ self.second


class AnalogyHead(Head):
    def __init__(
        self, factual: FactualHead, memory: Memory, fusion: nn.Module, neighbours: int
    ) -> None:
        super().__init__()
        self.factual, self.memory, self.fusion = factual, memory, fusion
        self.neighbours = neighbours

    def analogies(self, features: Features) -> tuple[Tensor, Tensor]:
        """[N, 2, neighbours] cosines and memory rows."""
        events = features["factual"][:, 1:]
        return self.memory.nearest(events, features["identities"], self.neighbours)

    def fused(self, features: Features) -> Tensor:
        """[N, 2, width]: both events after fusion."""
        cosines, rows = self.analogies(features)
        fused: Tensor = self.fusion(features["factual"][:, 1:], self.memory.vectors[rows], cosines)
        return fused.float()

    def forward(self, features: Features) -> Tensor:
        vectors = torch.cat([features["factual"][:, :1], self.fused(features)], dim=1)
        logits: Tensor = self.factual({"factual": vectors})
        return logits
