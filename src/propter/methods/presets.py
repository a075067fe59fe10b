"""The nine methods of the two papers, each with its paper's settings.

CF-ECI is Mu and Li (ACL 2023), and KADE is Wu et al. (AAAI 2023).
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import msgspec

from propter.errors import InputError
from propter.extraction.config import Positive
from propter.training.settings import Count, Rate, Schedule

ONE_PASS = "one-pass"

Share = Annotated[float, msgspec.Meta(gt=0, le=1)]
Weight = Annotated[float, msgspec.Meta(ge=0, le=1)]


class PairSettings(Schedule, frozen=True, kw_only=True):
    """The backbone's settings. Methods that agree on these can share its training."""

    encoder: str = "google-bert/bert-base-uncased"
    batch_size: Positive = 32
    """In pairs."""
    dropout: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.1
    negatives: Share = 1.0
    """The share of non-causal training pairs that each epoch draws."""
    positive_copies: Rate = 1.0
    """How often each epoch shows a causal pair."""
    reach: Count = 0
    """How many sentences apart the events of a pair may be."""
    knowledge: str | None = None
    """The index file; the default is the one in the user's cache."""
    facts: Positive = 2
    """For each event: in each relation when pooled as tuples, or in all when written out."""
    frozen_embeddings: bool = False
    sorted_batches: bool = False
    """Batch by length. The pairs of one sentence then share a pass, which is much faster."""


class TwoStageSettings(PairSettings, frozen=True, kw_only=True):
    """The second stage trains the head alone, on the vectors of the finished encoder."""

    second_epochs: Positive = 40
    second_learning_rate: Rate = 1e-4
    second_negatives: Share = 1.0

    def backbone(self) -> PairSettings:
        return PairSettings(
            **{name: getattr(self, name) for name in PairSettings.__struct_fields__}
        )


class CounterfactualSettings(TwoStageSettings, frozen=True, kw_only=True):
    context_weight: Weight = 0.15
    """Alpha of eq. 9 and 10. At 0 there is no context-only branch (the paper's "w/o CKB")."""
    events_weight: Weight = 0.35
    """Beta. At 0 there is no events-only branch ("w/o EPB")."""
    search: bool = True
    """Choose the weights of eq. 10 on development data."""
    joint: bool = True
    """Train the branches along with the encoder, as the paper does, and not in a second stage."""


class AnalogySettings(TwoStageSettings, frozen=True, kw_only=True):
    neighbours: Positive = 3
    own_share: Weight = 0.25
    """Alpha of eq. 3: what mean fusion keeps of the event's own vector."""


@dataclass(frozen=True)
class Method:
    name: str
    settings: PairSettings
    knowledge: Literal["tuples", "sentences"] | None = None
    fusion: Literal["mean", "graph"] | None = None

    def changed(self, changes: Mapping[str, Any]) -> "Method":
        return replace(self, settings=self.settings.changed(changes))


_CF_ECI: dict[str, Any] = {
    "epochs": 10,
    "patience": 3,
    "learning_rate": 5e-5,
    "head_learning_rate": 5e-5,
    "warmup": 0.0,
    "weight_decay": 0.0,
    "dropout": 0.3,
    "positive_copies": 3.0,
    "seed": 42,
}
_KADE: dict[str, Any] = {
    "epochs": 40,
    "learning_rate": 1e-6,
    "head_learning_rate": 1e-6,
    "weight_decay": 1e-4,
    "batch_size": 16,
    "negatives": 0.6,
    "reach": 3,
    "facts": 5,
}

METHODS = {
    method.name: method
    for method in (
        Method("pair", PairSettings(**_CF_ECI)),
        Method("pair-k", PairSettings(**_CF_ECI), "tuples"),
        Method("cf-eci", CounterfactualSettings(**_CF_ECI)),
        Method("cf-eci-k", CounterfactualSettings(**_CF_ECI), "tuples"),
        Method("pair-kg", PairSettings(**_KADE), "sentences"),
        Method("pair-mean", AnalogySettings(**_KADE), fusion="mean"),
        Method("pair-graph", AnalogySettings(**_KADE), fusion="graph"),
        Method("kade-mean", AnalogySettings(**_KADE), "sentences", "mean"),
        Method("kade", AnalogySettings(**_KADE), "sentences", "graph"),
    )
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"unknown method {name!r}; choose from {', '.join([ONE_PASS, *METHODS])}")
    return METHODS[name]
