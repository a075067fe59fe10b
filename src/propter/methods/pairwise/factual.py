"""The backbone's head, which the other two heads build on."""

import torch
from torch import Tensor, nn
from torch.nn import functional

Features = dict[str, Tensor]
"""One row for each pair: a [3, width] entry for each view, `identities`, and perhaps `tuples`."""


class Head(nn.Module):
    """Classifies pairs from their features. `forward` gives [N, 2] logits: not causal, causal."""

    extra_views: tuple[str, ...] = ()
    """What it reads besides the factual view. No gradient reaches the encoder through these."""

    def loss(self, features: Features, labels: Tensor) -> Tensor:
        return functional.cross_entropy(self(features), labels)

    def probabilities(self, features: Features) -> Tensor:
        return causal_probability(self(features))


class FactualHead(Head):
    """CF-ECI's eq. 1 and 2, or with `tuple_width` its eq. 3 and 4."""

    def __init__(self, width: int, dropout: float, tuple_width: int | None = None) -> None:
        super().__init__()
        self.projection = nn.Linear(3 * width, width)
        self.dropout = nn.Dropout(dropout)
        self.tuple_projection = nn.Linear(tuple_width, width, bias=False) if tuple_width else None
        hidden_layer = [nn.Linear(3 * width, width), nn.ReLU()] if tuple_width else []
        self.classifier = nn.Sequential(*hidden_layer, nn.Linear(width, 2))

    def hidden(self, vectors: Tensor) -> Tensor:
        """Eq. 1, on [N, 3, width]: the first piece and the two events."""
        hidden: Tensor = self.dropout(self.projection(vectors.flatten(1)).tanh())
        return hidden

    def forward(self, features: Features) -> Tensor:
        hidden = self.hidden(features["factual"])
        if self.tuple_projection is not None:
            knowledge = self.tuple_projection(features["tuples"]).flatten(1)
            hidden = torch.cat([hidden, self.dropout(knowledge)], dim=1)
        logits: Tensor = self.classifier(hidden)
        return logits


def causal_probability(logits: Tensor) -> Tensor:
    return logits.float().softmax(-1)[:, 1]
