"""An encoder and a head, put together as a method says."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from propter.methods.encoder import Encoder
from propter.methods.pairwise.analogy import AnalogyHead, GraphFusion, MeanFusion, Memory, Quote
from propter.methods.pairwise.counterfactual import CounterfactualHead
from propter.methods.pairwise.factual import FactualHead, Features, Head
from propter.methods.pairwise.pairs import Pair
from propter.methods.pairwise.reading import VectorCache, read_tuples, read_views
from propter.methods.pairwise.views import Viewer
from propter.methods.presets import AnalogySettings, CounterfactualSettings

_PAIRS_AT_ONCE = 1024


class PairModel(nn.Module):
    """It starts as the method's backbone; `extend` adds the rest."""

    def __init__(self, encoder: Encoder, viewer: Viewer) -> None:
        super().__init__()
        self.encoder, self.viewer, self.method = encoder, viewer, viewer.method
        embedding_width = encoder.transformer.get_input_embeddings().embedding_dim
        tuple_width = 2 * embedding_width if self.method.knowledge == "tuples" else None
        self.head: Head = FactualHead(encoder.width, self.method.settings.dropout, tuple_width)
        self.cache: VectorCache | None = None
        """Set only while the encoder stays as it is."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def extend(self, remembered: Sequence[Quote] = ()) -> None:
        """Add the counterfactual branches, or fusion and a memory with room for `remembered`."""
        settings, factual, width = self.method.settings, self.head, self.encoder.width
        assert isinstance(factual, FactualHead)
        if isinstance(settings, CounterfactualSettings):
            self.head = CounterfactualHead(factual, settings)
        elif isinstance(settings, AnalogySettings):
            by_graph = self.method.fusion == "graph"
            fusion = GraphFusion(width) if by_graph else MeanFusion(settings.own_share)
            memory = Memory(list(remembered), width)
            self.head = AnalogyHead(factual, memory, fusion, settings.neighbours)
        self.head.to(self.device).train(self.training)

    def features(self, pairs: Sequence[Pair]) -> Features:
        identities = [(pair.first.identity, pair.second.identity) for pair in pairs]
        features = {"identities": torch.tensor(identities, device=self.device)}
        features["factual"] = self._read("factual", pairs)
        with torch.no_grad():
            features |= {view: self._read(view, pairs) for view in self.head.extra_views}
        if self.method.knowledge == "tuples":
            features["tuples"] = read_tuples(self.encoder, self.viewer, pairs)
        return features

    @torch.no_grad()
    def features_in_parts(self, pairs: Sequence[Pair]) -> Iterator[Features]:
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            yield self.features(pairs[start : start + _PAIRS_AT_ONCE])

    @torch.no_grad()
    def probabilities(self, pairs: Sequence[Pair]) -> list[float]:
        parts = map(self.head.probabilities, self.features_in_parts(pairs))
        return [round(probability, 4) for part in parts for probability in part.tolist()]

    def forward(self, batch: Sequence[tuple[Pair, bool]]) -> Tensor:
        """The loss on a batch of pairs and their labels."""
        labels = torch.tensor([int(label) for _, label in batch], device=self.device)
        return self.head.loss(self.features([pair for pair, _ in batch]), labels)

    def _read(self, view: str, pairs: Sequence[Pair]) -> Tensor:
        read = self.cache.read if self.cache else read_views
        return read(self.encoder, list(map(getattr(self.viewer, view), pairs)))
