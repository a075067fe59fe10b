"""Opening a model folder."""

from pathlib import Path

from propter.errors import ModelError, needs_extra
from propter.extraction.config import read_config
from propter.extraction.extractor import Extractor
from propter.extraction.locating import model_folder
from propter.extraction.one_pass import OnePassExtractor
from propter.extraction.runtime import OnnxRuntime, read_pieces
from propter.methods.presets import METHODS, ONE_PASS


def load(model: str | Path | None = None, *, device: str = "cpu") -> Extractor:
    """Open a model folder, a model on the Hugging Face Hub, or the bundled model.

    >>> document = load().extract("The earthquake generated a tsunami.")
    >>> [(link.cause.text, link.effect.text) for link in document.links]
    [('earthquake', 'tsunami')]
    """
    folder = model_folder(model)
    config = read_config(folder)
    if config.method == ONE_PASS:
        return OnePassExtractor(config, read_pieces(folder), OnnxRuntime(folder, device))
    if config.method not in METHODS:
        raise ModelError(f"{folder} uses the unknown method {config.method!r}")
    with needs_extra("train"):
        from propter.methods.pairwise.storage import load_pair_model
    return load_pair_model(folder, config, device)
