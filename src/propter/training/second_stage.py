"""What is trained and chosen once a pairwise method's encoder is finished."""

import random
from collections.abc import Callable, Iterable, Sequence
from itertools import product

import msgspec
import numpy as np
import torch
from torch import Tensor, nn

from propter.errors import InputError
from propter.methods.pairwise.analogy import AnalogyHead, Quote
from propter.methods.pairwise.counterfactual import CounterfactualHead, debiased
from propter.methods.pairwise.factual import Features, Head
from propter.methods.pairwise.model import PairModel
from propter.methods.pairwise.pairs import Labelled, Mention
from propter.methods.presets import TwoStageSettings
from propter.training.checkpoint import Checkpoint
from propter.training.sampling import Pools, batches_of, draw
from propter.training.trainer import fit
from propter.training.tuning import Outcomes, best_threshold

_BIAS_WEIGHTS = [step / 20 for step in range(11)]


class _HeadObjective(nn.Module):
    """The head's loss on rows of features that were read once."""

    def __init__(self, head: Head, features: Features, labels: Tensor) -> None:
        super().__init__()
        self.head, self.features, self.labels = head, features, labels

    def forward(self, rows: list[int]) -> Tensor:
        features = {name: values[rows] for name, values in self.features.items()}
        return self.head.loss(features, self.labels[rows])


def fit_head(
    model: PairModel,
    pools: Pools,
    measure: Callable[[], float],
    settings: TwoStageSettings,
    checkpoint: Checkpoint,
) -> None:
    """Extend the backbone and train the whole head: stage 2 of KADE's algorithm 1."""
    generator = random.Random(settings.seed)
    copies, negatives = settings.positive_copies, settings.second_negatives
    drawn = draw(pools, positive_copies=copies, negatives=negatives, generator=generator)
    if not drawn:
        raise InputError("sampling leaves no training pairs for the second stage")
    pairs = [pair for pair, _ in drawn]
    mentions = {m.identity: m for pair in pairs for m in (pair.first, pair.second)}
    torch.manual_seed(settings.seed)
    model.extend([_quote(mentions[identity]) for identity in sorted(mentions)])
    features = _joined(model.features_in_parts(pairs))
    if isinstance(model.head, AnalogyHead):
        _remember(model.head, features)
    labels = torch.tensor([int(label) for _, label in drawn], device=model.device)
    plan = [
        batches_of(generator.sample(range(len(drawn)), len(drawn)), settings.batch_size, generator)
        for _ in range(settings.second_epochs)
    ]
    schedule = msgspec.structs.replace(settings, head_learning_rate=settings.second_learning_rate)
    fit(_HeadObjective(model.head, features, labels), plan, measure, schedule, checkpoint)


@torch.no_grad()
def search_bias_weights(
    model: PairModel, head: CounterfactualHead, dev: Sequence[Labelled]
) -> None:
    """Choose the weights of CF-ECI's eq. 10, each with its best threshold. Ties keep the preset."""
    parts = [
        (part, _joined(map(head.branches, model.features_in_parts(part.pairs)))) for part in dev
    ]

    def f1(weights: dict[str, float]) -> float:
        sets = [outcomes(part, debiased(branches, weights).tolist()) for part, branches in parts]
        return best_threshold(sets)[1]

    grid = product(_BIAS_WEIGHTS, repeat=len(head.extra_views))
    choices = [dict(zip(head.extra_views, values, strict=True)) for values in grid]
    head.bias_weights = max([head.loss_weights, *choices], key=f1)


def outcomes(labelled: Labelled, scores: list[float]) -> Outcomes:
    return Outcomes(np.array(scores), labelled.labels, labelled.wanted)


def _remember(head: AnalogyHead, features: Features) -> None:
    """An event that was read in several pairs is kept once, as the mean of its readings."""
    identities, rows = features["identities"].flatten().unique(return_inverse=True)
    head.memory.identities.copy_(identities)
    head.memory.vectors.index_add_(0, rows, features["factual"][:, 1:].flatten(0, 1))
    head.memory.vectors /= rows.bincount()[:, None]


def _quote(mention: Mention) -> Quote:
    start, event = mention.sentence_start, mention.event
    return mention.sentence, max(event.start - start, 0), event.end - start


def _joined(parts: Iterable[Features]) -> Features:
    listed = list(parts)
    return {name: torch.cat([part[name] for part in listed]) for name in listed[0]}
