"""Training the methods of CF-ECI and KADE."""

import random
import shutil
from collections.abc import Sequence
from pathlib import Path

import torch

from propter.errors import InputError
from propter.knowledge.index import KnowledgeIndex
from propter.methods.encoder import Encoder
from propter.methods.pairwise.counterfactual import CounterfactualHead
from propter.methods.pairwise.extractor import PairExtractor
from propter.methods.pairwise.model import PairModel
from propter.methods.pairwise.pairs import Labelled
from propter.methods.pairwise.reading import VectorCache
from propter.methods.pairwise.storage import load_pair_model, portable_settings, save_pair_model
from propter.methods.pairwise.views import Viewer
from propter.methods.precision import best_device
from propter.methods.presets import CounterfactualSettings, Method, TwoStageSettings
from propter.scoring import score
from propter.training.card import write_card
from propter.training.checkpoint import Checkpoint
from propter.training.folder import check_output, checkpoint_folder, drafting
from propter.training.sampling import batches_of, draw, sorted_by_input
from propter.training.second_stage import fit_head, outcomes, search_bias_weights
from propter.training.settings import Source
from propter.training.trainer import fit
from propter.training.tuning import best_threshold


def train_pairwise(
    method: Method, sources: Sequence[Source], dev: Sequence[Source], output: Path
) -> PairExtractor:
    """Write a model folder, and return the model as it loads from there."""
    check_output(output)
    stages = checkpoint_folder(output) / "stages"
    training = PairTraining(method, sources, dev, stages)
    model = training.run()
    with drafting(output) as draft:
        config = save_pair_model(model, training.tune()[0], draft)
        extractor = PairExtractor(config, model)
        scores = {s.name: score(s.documents, extractor.extract_many(s.documents)) for s in dev}
        write_card(draft, config, portable_settings(model), sources, scores)
    shutil.rmtree(stages)
    if not any(stages.parent.iterdir()):
        stages.parent.rmdir()
    return load_pair_model(output, config, model.device.type)


class PairTraining:
    """One method on one set of data.

    The trained backbone and the vectors that it has read stay in `stages`, named for the data and
    the backbone's settings, where every other method with the same backbone finds them.
    """

    def __init__(
        self, method: Method, sources: Sequence[Source], dev: Sequence[Source], stages: Path
    ) -> None:
        self.settings = settings = method.settings
        index = KnowledgeIndex(settings.knowledge) if method.knowledge else None
        torch.manual_seed(settings.seed)
        encoder, pieces = Encoder.pretrained(settings.encoder)
        self.model = PairModel(encoder, Viewer(method, pieces, index)).to(best_device())
        self.pools = [(Labelled.of(s.documents, pieces, settings.reach), s.rate) for s in sources]
        parts = [Labelled.of(source.documents, pieces, settings.reach) for source in dev]
        self.dev = [part for part in parts if part.pairs]
        _require_both_labels([labelled for labelled, _ in self.pools], self.dev, settings.reach)
        self.joint = isinstance(settings, CounterfactualSettings) and settings.joint
        self._second = (
            settings if isinstance(settings, TwoStageSettings) and not self.joint else None
        )
        backbone = self._second.backbone() if self._second else settings
        rates = [(len(source.documents), source.rate) for source in sources]
        documents = [document for source in (*sources, *dev) for document in source.documents]
        key = backbone, method.knowledge, index and index.digest(), rates
        self._name = Checkpoint.of_run(stages, key, documents).file

    def run(self) -> PairModel:
        model, settings = self.model, self.settings
        self._fit_backbone()
        model.cache = VectorCache(self._stage("vectors").load())
        if self._second:
            key = self._name.stem, model.method
            checkpoint = Checkpoint.of_run(self._name.parent, key, [])
            fit_head(model, self.pools, self._measure, self._second, checkpoint)
            self.keep_vectors()
            checkpoint.remove()
        if isinstance(settings, CounterfactualSettings) and settings.search:
            assert isinstance(model.head, CounterfactualHead)
            search_bias_weights(model, model.head, self.dev)
        return model

    def tune(self) -> tuple[float, float]:
        """The best threshold on the development data, and its F1."""
        return best_threshold([outcomes(d, self.model.probabilities(d.pairs)) for d in self.dev])

    def keep_vectors(self) -> None:
        if self.model.cache and self.model.cache.vectors:
            self._stage("vectors").save(self.model.cache.state())

    def _fit_backbone(self) -> None:
        model, settings = self.model, self.settings
        if self.joint:
            model.extend()
        if weights := self._stage("backbone").load():
            model.load_state_dict(weights)
            model.eval()
            return
        if settings.frozen_embeddings:
            model.encoder.freeze(0)
        generator = random.Random(settings.seed)
        copies, negatives = settings.positive_copies, settings.negatives
        plan = []
        for _ in range(settings.epochs):
            drawn = draw(
                self.pools, positive_copies=copies, negatives=negatives, generator=generator
            )
            if settings.sorted_batches:
                drawn = sorted_by_input(drawn, model.viewer, generator)
            plan.append(batches_of(drawn, settings.batch_size, generator))
        fit(model, plan, self._measure, settings, self._stage("training"))
        self._stage("backbone").save(model.state_dict())
        self._stage("training").remove()

    def _measure(self) -> float:
        return self.tune()[1]

    def _stage(self, kind: str) -> Checkpoint:
        return Checkpoint(self._name.with_suffix(f".{kind}.pt"))


def _require_both_labels(train: list[Labelled], dev: list[Labelled], reach: int) -> None:
    for name, parts in ("training", train), ("development", dev):
        if not any(part.labels.any() for part in parts):
            raise InputError(
                f"the {name} data has no link whose events are at most {reach} sentences apart; "
                "raise the setting `reach`"
            )
    if all(part.labels.all() for part in train):
        raise InputError("the training data has no pair that is not causal")
