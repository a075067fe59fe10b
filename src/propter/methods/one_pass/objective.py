"""The one-pass model's loss."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from propter.extraction.pieces import Pieces
from propter.methods.one_pass.examples import UNKNOWN, Example
from propter.methods.one_pass.network import WIDTH, OnePassNetwork

_TAG_WEIGHT = 0.5
_PHRASE_WEIGHT = 0.15
_POSITIVE_WEIGHT = 1.5


class OnePassObjective(nn.Module):
    """Maps a batch of examples to its loss.

    Each annotation scheme but the model's own learns a shift of the tagger's and the pair scorer's
    hidden layer. The shifts absorb what is peculiar to a corpus, and are dropped after training.
    """

    def __init__(self, network: OnePassNetwork, pieces: Pieces, other_schemes: list[str]) -> None:
        super().__init__()
        self.network = network
        self.pieces = pieces
        self.other_schemes = other_schemes
        self.shifts = nn.Parameter(torch.randn(len(other_schemes), 2, WIDTH) / 2)

    def forward(self, batch: Sequence[Example]) -> Tensor:
        encoder = self.network.reader.encoder
        inputs = [example.window.encoder_input(self.pieces) for example in batch]
        vectors = encoder(*encoder.pad([ids for ids, _ in inputs])).float()
        with torch.autocast(vectors.device.type, enabled=False):  # the head is too small to gain
            losses = [
                self._loss(example, row[torch.from_numpy(word_starts)])
                for example, row, (_, word_starts) in zip(batch, vectors, inputs, strict=True)
            ]
        return 10 * torch.stack(losses).sum() / sum(len(example.tags) for example in batch)

    def _loss(self, example: Example, words: Tensor) -> Tensor:
        arrays = example.window.sentence_of_word(), example.events, example.pairs
        sentences, events, pairs, tags, phrases, links = (
            torch.from_numpy(array).to(words.device)
            for array in (*arrays, example.tags, example.phrases, example.links)
        )
        shifts = words.new_zeros(2, WIDTH)
        if example.scheme in self.other_schemes:
            shifts = self.shifts[self.other_schemes.index(example.scheme)]
        tag_logits = self.network.reader.tagger(words, shifts[0])
        loss = _TAG_WEIGHT * functional.cross_entropy(tag_logits, tags, reduction="sum")
        if not len(pairs) and (example.phrases == UNKNOWN).all():
            return loss
        logits, phrase_logits = self.network.head(words, sentences, events, pairs, shifts[1])
        phrase_loss = functional.cross_entropy(
            phrase_logits.flatten(0, 1), phrases.flatten(), ignore_index=UNKNOWN, reduction="sum"
        )
        weights = torch.stack([1 + (_POSITIVE_WEIGHT - 1) * links[:, 0], links[:, 2]], dim=1)
        link_loss = functional.binary_cross_entropy_with_logits(
            logits, links[:, :2], weights, reduction="sum"
        )
        return loss + link_loss + _PHRASE_WEIGHT * phrase_loss
