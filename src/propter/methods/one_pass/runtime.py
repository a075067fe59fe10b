"""Extraction straight from the PyTorch network, to measure a model in training or run a teacher."""

import torch

from propter.extraction.runtime import Floats
from propter.extraction.windows import Indices
from propter.methods.one_pass.network import OnePassNetwork
from propter.methods.precision import mixed_precision


class TorchRuntime:
    def __init__(self, network: OnePassNetwork) -> None:
        self.network = network
        self.device = next(network.parameters()).device

    @torch.no_grad()
    def encode(self, ids: Indices, word_starts: Indices) -> tuple[Floats, Floats]:
        with mixed_precision(self.device):
            words, tags = self.network.reader(*self._tensors(ids, word_starts))
        return words.cpu().numpy(), tags.float().cpu().numpy()

    @torch.no_grad()
    def relate(
        self, words: Floats, sentences: Indices, events: Indices, pairs: Indices
    ) -> tuple[Floats, Floats]:
        links, phrases = self.network.head(*self._tensors(words, sentences, events, pairs))
        return links.cpu().numpy(), phrases.cpu().numpy()

    def _tensors(self, *arrays: Floats | Indices) -> list[torch.Tensor]:
        return [torch.from_numpy(array).to(self.device) for array in arrays]
