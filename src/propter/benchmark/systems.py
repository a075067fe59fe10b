"""Each method as the benchmark sees it: given training and development data, it scores pairs."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from propter.benchmark.baselines import BASELINES, Scorer
from propter.benchmark.candidates import candidates_of
from propter.document import Document, Link
from propter.errors import InputError
from propter.gold import Gold
from propter.knowledge.index import KnowledgeIndex
from propter.methods.pairwise.counterfactual import CounterfactualHead
from propter.methods.pairwise.extractor import links_of
from propter.methods.pairwise.pairs import decided_pairs
from propter.methods.presets import METHODS, ONE_PASS, CounterfactualSettings, Method
from propter.training.checkpoint import Checkpoint
from propter.training.one_pass import OnePassSettings, train_one_pass
from propter.training.pairwise import PairTraining
from propter.training.settings import Schedule, Source

_EVERY_SENTENCE = 1000
_ONE_PASS_SETTINGS = {
    "encoder": "sentence-transformers/all-MiniLM-L12-v2",
    "windows.size": 500,
    "windows.overlap": _EVERY_SENTENCE,
}
_CF_ECI_METHODS = ("pair", "pair-k", "cf-eci", "cf-eci-k")


@dataclass(frozen=True)
class Fitted:
    score: Scorer
    chosen: dict[str, float] = field(default_factory=dict)
    """What it chose on development data, besides the epoch."""


@dataclass(frozen=True)
class System:
    fit: Callable[[list[Document], list[Document], Path], Fitted]
    """Takes training documents, development documents and a folder for its state."""
    settings: Schedule | None = None
    knowledge: dict[str, Any] | None = None


def default_scope(corpus: str, method: str) -> str:
    """Causal-TimeBank and CF-ECI are both about pairs within sentences."""
    return "intra" if corpus == "ctb" or method in _CF_ECI_METHODS else "all"


def system_for(corpus: str, method: str, scope: str, changes: Mapping[str, Any]) -> System:
    reach = 0 if scope == "intra" else _EVERY_SENTENCE
    if method in BASELINES:
        if changes:
            raise InputError(f"the baseline {method!r} has no settings")
        return System(lambda train, _dev, _state: Fitted(BASELINES[method](train)))
    if method == ONE_PASS:
        settings = OnePassSettings().changed(
            _ONE_PASS_SETTINGS | {"windows.reach": reach, **changes}
        )
        if settings.base or not settings.encoder:
            raise InputError("a benchmark starts from an encoder: a model may have seen the corpus")
        return System(partial(_fit_one_pass, settings), settings)
    if method not in METHODS:
        names = ", ".join([ONE_PASS, *METHODS, *BASELINES])
        raise InputError(f"unknown method {method!r}; choose from {names}")
    chosen = _preset(corpus, METHODS[method]).changed({"reach": reach, **changes})
    index = KnowledgeIndex(chosen.settings.knowledge) if chosen.knowledge else None
    knowledge = index and {"source": index.source, "facts": index.edges, "digest": index.digest()}
    return System(partial(_fit_pairwise, chosen), chosen.settings, knowledge or None)


def _preset(corpus: str, method: Method) -> Method:
    """CF-ECI's table 4 has a column of its own for Causal-TimeBank."""
    if corpus == "ctb" and method.name in _CF_ECI_METHODS:
        method = method.changed({"dropout": 0.2})
        if isinstance(method.settings, CounterfactualSettings):
            method = method.changed({"context_weight": 0.25, "events_weight": 0.25})
    return method


def _fit_pairwise(
    method: Method, train: list[Document], dev: list[Document], state: Path
) -> Fitted:
    training = PairTraining(method, [Source("train", train)], [Source("dev", dev)], state)
    model = training.run()

    def score(documents: Sequence[Document]) -> list[float]:
        pieces, reach = model.viewer.pieces, method.settings.reach
        pairs = [decided_pairs(Gold(document), pieces, reach) for document in documents]
        scores = iter(model.probabilities([pair for own in pairs for pair in own]))
        training.keep_vectors()
        return _aligned(documents, (links_of(own, [next(scores) for _ in own], 0) for own in pairs))

    head = model.head
    return Fitted(score, head.bias_weights if isinstance(head, CounterfactualHead) else {})


def _fit_one_pass(
    settings: OnePassSettings, train: list[Document], dev: list[Document], state: Path
) -> Fitted:
    output = Checkpoint.of_run(state, settings, [*train, *dev]).file.with_suffix("")
    model = train_one_pass([Source("train", train)], [Source("dev", dev)], output, settings)
    shutil.rmtree(output)
    return Fitted(
        lambda docs: _aligned(docs, (d.links for d in model.extract_many(docs, threshold=0)))
    )


def _aligned(documents: Sequence[Document], found: Iterable[list[Link]]) -> list[float]:
    """Scores in candidate order. A pair beyond the model's reach scores 0."""
    aligned = []
    for document, links in zip(documents, found, strict=True):
        scores = {frozenset((link.cause.id, link.effect.id)): link.score or 0 for link in links}
        aligned += [scores.get(candidate.key, 0.0) for candidate in candidates_of([document])]
    return aligned
