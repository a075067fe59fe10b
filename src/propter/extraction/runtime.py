"""Running the one-pass network's two graphs with ONNX Runtime."""

from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from propter.errors import InputError, ModelError
from propter.extraction.config import ENCODER_GRAPH, HEAD_GRAPH, TOKENIZER_FILE
from propter.extraction.pieces import Pieces
from propter.extraction.windows import Indices

Floats = NDArray[np.float32]

# On a CPU, the fused kernel takes several times as long as the addition and the normalisation.
_SLOWER_FUSIONS = ["SkipLayerNormFusion"]
_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


class Runtime(Protocol):
    """The network on one window. `methods/one_pass/network.py` defines the arrays."""

    def encode(self, ids: Indices, word_starts: Indices) -> tuple[Floats, Floats]:
        """Each word's vector and tag logits."""

    def relate(
        self, words: Floats, sentences: Indices, events: Indices, pairs: Indices
    ) -> tuple[Floats, Floats]:
        """Each pair's link and direction logits, and each event's phrase logits."""


class OnnxRuntime:
    """Each call is one window on one thread.

    Int8 activations are scaled over a whole call, so batching would make a result depend on its
    neighbours. One thread for each window is also faster than several threads on one.
    """

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self._encoder = _session(folder / ENCODER_GRAPH, _provider(device))
        self._head = _session(folder / HEAD_GRAPH, _provider(device))

    def encode(self, ids: Indices, word_starts: Indices) -> tuple[Floats, Floats]:
        words, tags = self._encoder.run(None, {"ids": ids, "word_starts": word_starts})
        return words, tags

    def relate(
        self, words: Floats, sentences: Indices, events: Indices, pairs: Indices
    ) -> tuple[Floats, Floats]:
        inputs = {"words": words, "sentences": sentences, "events": events, "pairs": pairs}
        links, phrases = self._head.run(None, inputs)
        return links, phrases


def _provider(device: str) -> str:
    if device not in _PROVIDERS:
        raise InputError(f"unknown device {device!r}; choose from {', '.join(_PROVIDERS)}")
    if _PROVIDERS[device] not in onnxruntime.get_available_providers():
        raise InputError(f"the device {device!r} needs onnxruntime-gpu in place of onnxruntime")
    return _PROVIDERS[device]


def _session(file: Path, provider: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every window length
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(
            str(file), options, providers=[provider], disabled_optimizers=_SLOWER_FUSIONS
        )
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ModelError(f"{file} is missing or damaged: {error}") from error


def read_pieces(folder: Path) -> Pieces:
    try:
        return Pieces(Tokenizer.from_file(str(folder / TOKENIZER_FILE)))
    except Exception as error:  # tokenizers raises bare exceptions
        raise ModelError(f"{folder / TOKENIZER_FILE} is missing or damaged: {error}") from error
