"""CF-ECI (Mu and Li, 2023): learn what the context or the events alone predict, and subtract it."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from propter.methods.pairwise.factual import FactualHead, Features, Head, causal_probability
from propter.methods.presets import CounterfactualSettings


class CounterfactualHead(Head):
    def __init__(self, factual: FactualHead, settings: CounterfactualSettings) -> None:
        super().__init__()
        width = factual.projection.out_features
        weights = {"context": settings.context_weight, "events": settings.events_weight}
        self.loss_weights = {view: weight for view, weight in weights.items() if weight}
        self.bias_weights = dict(self.loss_weights)
        """Those of eq. 10, which a search on development data may change."""
        self.extra_views = tuple(self.loss_weights)
        self.factual = factual
        self.void_event = nn.Parameter(torch.zeros(width))
        self.void_context = nn.Parameter(torch.zeros(width))
        self.classifiers = nn.ModuleDict({view: nn.Linear(width, 2) for view in self.extra_views})

    def forward(self, features: Features) -> Tensor:
        logits: Tensor = self.factual(features)
        return logits

    def branch_logits(self, view: str, features: Features) -> Tensor:
        """Eq. 5 to 8: a void vector takes the place of what the branch may not see."""
        vectors = features[view].detach().clone()
        if view == "context":
            vectors[:, 1:] = self.void_event
        else:
            vectors[:, 0] = self.void_context
        logits: Tensor = self.classifiers[view](self.factual.hidden(vectors))
        return logits

    def loss(self, features: Features, labels: Tensor) -> Tensor:
        """Eq. 9."""
        return super().loss(features, labels) + sum(
            weight * functional.cross_entropy(self.branch_logits(view, features), labels)
            for view, weight in self.loss_weights.items()
        )

    def branches(self, features: Features) -> dict[str, Tensor]:
        """The probability of a link, by the factual branch and by each counterfactual one."""
        logits = {view: self.branch_logits(view, features) for view in self.extra_views}
        return {v: causal_probability(x) for v, x in ({"factual": self(features)} | logits).items()}

    def probabilities(self, features: Features) -> Tensor:
        return debiased(self.branches(features), self.bias_weights)


def debiased(branches: Mapping[str, Tensor], weights: Mapping[str, float]) -> Tensor:
    """Eq. 10 as a probability, above 0.5 exactly where the equation chooses "causal".

    The equation's margin for "causal" lies within 1 + alpha + beta of zero, and that range is
    mapped linearly onto 0..1. With no weights the result is the factual probability.
    """
    bias = sum(weight * (branches[view] - 0.5) for view, weight in weights.items())
    return 0.5 + (branches["factual"] - 0.5 - bias) / (1 + sum(weights.values()))
