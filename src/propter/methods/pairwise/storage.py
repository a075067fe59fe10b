"""A pairwise model's folder: everything it needs, and nothing that runs code when opened."""

import json
import shutil
from pathlib import Path

import msgspec
import torch
from safetensors import SafetensorError
from safetensors.torch import load_model, save_model

from propter.errors import InputError, ModelError
from propter.extraction.config import CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE, ModelConfig
from propter.extraction.runtime import read_pieces
from propter.knowledge.index import KnowledgeIndex
from propter.methods.encoder import Encoder
from propter.methods.pairwise.analogy import AnalogyHead, Quote
from propter.methods.pairwise.counterfactual import CounterfactualHead
from propter.methods.pairwise.extractor import PairExtractor
from propter.methods.pairwise.model import PairModel
from propter.methods.pairwise.views import Viewer
from propter.methods.presets import METHODS, PairSettings

KNOWLEDGE_FILE = "knowledge.sqlite"
MEMORY_FILE = "memory.json"


def portable_settings(model: PairModel) -> PairSettings:
    """The settings, without the place that the index had on the machine that trained it."""
    knowledge = KNOWLEDGE_FILE if model.viewer.index else None
    return msgspec.structs.replace(model.method.settings, knowledge=knowledge)


def save_pair_model(model: PairModel, threshold: float, folder: Path) -> ModelConfig:
    config = ModelConfig(
        method=model.method.name,
        encoder_name=model.method.settings.encoder,
        encoder=model.encoder.describe(),
        threshold=threshold,
        options={"settings": msgspec.to_builtins(portable_settings(model))},
    )
    if isinstance(model.head, CounterfactualHead):
        config.options["bias_weights"] = model.head.bias_weights
    if isinstance(model.head, AnalogyHead):
        (folder / MEMORY_FILE).write_text(json.dumps(model.head.memory.quotes), "ascii")
    if model.viewer.index:
        shutil.copyfile(model.viewer.index.file, folder / KNOWLEDGE_FILE)
    save_model(model, str(folder / WEIGHTS_FILE))
    model.viewer.pieces.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    config.save(folder)
    shutil.copymode(folder / CONFIG_FILE, folder / WEIGHTS_FILE)  # safetensors makes it private
    return config


def remove_leftovers(folder: Path, method_name: str) -> None:
    """A model that replaced another must not carry the other's training sentences or index."""
    method = METHODS.get(method_name)
    if not (method and method.fusion):
        (folder / MEMORY_FILE).unlink(missing_ok=True)
    if not (method and method.knowledge):
        (folder / KNOWLEDGE_FILE).unlink(missing_ok=True)


def load_pair_model(folder: Path, config: ModelConfig, device: str = "cpu") -> PairExtractor:
    if device != "cpu" and not (device == "cuda" and torch.cuda.is_available()):
        raise InputError(f"the device {device!r} is not available to PyTorch")
    try:
        model = _read_model(folder, config)
    except (OSError, LookupError, ValueError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"{folder} is incomplete or damaged: {error}") from error
    return PairExtractor(config, model.to(device).eval())


def _read_model(folder: Path, config: ModelConfig) -> PairModel:
    method = METHODS[config.method].changed(config.options["settings"])
    index = KnowledgeIndex(folder / KNOWLEDGE_FILE) if method.knowledge else None
    viewer = Viewer(method, read_pieces(folder), index)
    model = PairModel(Encoder.from_config(config.encoder), viewer)
    quotes = json.loads((folder / MEMORY_FILE).read_bytes()) if method.fusion else []
    model.extend(msgspec.convert(quotes, list[Quote]))
    if isinstance(model.head, CounterfactualHead):
        weights = config.options["bias_weights"]
        model.head.bias_weights = {view: float(weights[view]) for view in model.head.extra_views}
    load_model(model, folder / WEIGHTS_FILE)
    return model
