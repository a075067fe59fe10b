"""Training the one-pass model."""

from collections.abc import Sequence
from pathlib import Path

import torch

from propter.document import Annotation
from propter.errors import InputError
from propter.evaluation import evaluate_model
from propter.extraction.config import (
    TOKENIZER_FILE,
    ModelConfig,
    Positive,
    WindowSettings,
    read_config,
)
from propter.extraction.locating import model_folder
from propter.extraction.one_pass import OnePassExtractor
from propter.extraction.pieces import Pieces
from propter.extraction.runtime import OnnxRuntime, read_pieces
from propter.methods.encoder import Encoder
from propter.methods.one_pass.examples import examples_of, keep_unknown_tags
from propter.methods.one_pass.network import OnePassNetwork
from propter.methods.one_pass.objective import OnePassObjective
from propter.methods.one_pass.runtime import TorchRuntime
from propter.methods.presets import ONE_PASS
from propter.progress import say
from propter.scoring import Scores
from propter.training.batching import plan_epochs
from propter.training.card import write_card
from propter.training.checkpoint import Checkpoint
from propter.training.export import export_graphs, read_network, save_weights
from propter.training.folder import check_output, checkpoint_folder, drafting
from propter.training.settings import Count, Schedule, Source
from propter.training.trainer import fit
from propter.training.tuning import Outcomes, best_threshold, fit_calibration


class OnePassSettings(Schedule, frozen=True, kw_only=True):
    encoder: str | None = None
    """A Hugging Face encoder to start from. Without one, training continues `base`."""
    base: str | None = None
    """A model folder to continue from; the default is the bundled model."""
    batch_pieces: Positive = 512
    frozen_layers: Count = 0
    quantize: bool = True
    windows: WindowSettings = WindowSettings()


def train_one_pass(
    sources: Sequence[Source], dev: Sequence[Source], output: Path, settings: OnePassSettings
) -> OnePassExtractor:
    """Write a model folder. The model follows the annotation scheme of the first document."""
    check_output(output)
    folder = None if settings.encoder else model_folder(settings.base)
    network, config, pieces = _starting_point(settings, folder)
    documents = [document for source in sources for document in source.documents]
    config.phrases |= any(event.phrase for document in documents for event in document.events)
    pools = [
        (
            [e for d in source.documents for e in examples_of(d, pieces, settings.windows)],
            source.rate,
        )
        for source in sources
    ]
    if not any(pool for pool, _ in pools):
        raise InputError("the training data has no labelled text")
    if folder:
        base = OnnxRuntime(folder)
        _report("before", OnePassExtractor(read_config(folder), pieces, base), dev)
        for example in (example for pool, _ in pools for example in pool):
            keep_unknown_tags(example, pieces, base)
    plan = plan_epochs(
        pools,
        epochs=settings.epochs,
        batch_pieces=settings.batch_pieces,
        window_size=settings.windows.size,
        reach=settings.windows.reach,
        seed=settings.seed,
    )
    schemes = list(dict.fromkeys((d.annotation or Annotation()).scheme for d in documents))
    checkpoint = Checkpoint.of_run(
        checkpoint_folder(output),
        (settings, [source.rate for source in sources]),
        [*documents, *(document for source in dev for document in source.documents)],
    )

    def measure() -> float:
        extractor = OnePassExtractor(config, pieces, TorchRuntime(network))
        return best_threshold([Outcomes.of(extractor, part.documents, 1) for part in dev])[1]

    network.reader.encoder.freeze(settings.frozen_layers)
    fit(OnePassObjective(network, pieces, schemes[1:]), plan, measure, settings, checkpoint)
    say("Exporting to ONNX and choosing the threshold")
    with drafting(output) as draft:
        save_weights(network, draft)
        pieces.tokenizer.save(str(draft / TOKENIZER_FILE), pretty=False)
        export_graphs(network, draft, quantize=settings.quantize)
        extractor = OnePassExtractor(config, pieces, OnnxRuntime(draft))
        tune(extractor, dev)
        config.save(draft)
        write_card(draft, config, settings, sources, _report("after", extractor, dev))
    checkpoint.remove()
    return extractor


def tune(extractor: OnePassExtractor, dev: Sequence[Source]) -> None:
    """Set the calibration and threshold, through the graphs that users will run."""
    config = extractor.config
    config.calibration = (1.0, 0.0)
    outcomes = [Outcomes.of(extractor, part.documents) for part in dev]
    config.calibration = fit_calibration(outcomes)
    config.threshold, _ = best_threshold([o.recalibrated(config.calibration) for o in outcomes])


def _report(when: str, extractor: OnePassExtractor, dev: Sequence[Source]) -> dict[str, Scores]:
    report = {part.name: evaluate_model(extractor, part.documents) for part in dev}
    for name, scores in report.items():
        events = f", events {scores.events.f1:.1f}" if scores.events.tp + scores.events.fn else ""
        say(f"F1 {when} training, {name}: directed links {scores.directed.all.f1:.1f}{events}")
    return report


def _starting_point(
    settings: OnePassSettings, folder: Path | None
) -> tuple[OnePassNetwork, ModelConfig, Pieces]:
    torch.manual_seed(settings.seed)
    if settings.encoder and settings.base:
        raise InputError("start from an encoder or from a model, not both")
    if settings.encoder:
        encoder, pieces = Encoder.pretrained(settings.encoder)
        config = ModelConfig(encoder_name=settings.encoder, encoder=encoder.describe())
        network = OnePassNetwork(encoder)
    else:
        assert folder
        config, pieces = read_config(folder), read_pieces(folder)
        if config.method != ONE_PASS:
            raise InputError(f"{folder} is a {config.method} model, which one-pass cannot continue")
        network = read_network(folder, config)
        config.calibration, config.language = (1.0, 0.0), None
    config.windows = settings.windows
    return network, config, pieces
