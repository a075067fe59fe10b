"""Extraction with a pairwise method."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

from propter.document import Document, Link
from propter.extraction.config import ModelConfig, read_config
from propter.extraction.extractor import Extractor
from propter.extraction.locating import BUNDLED_MODEL
from propter.extraction.one_pass import OnePassExtractor
from propter.extraction.runtime import OnnxRuntime, read_pieces
from propter.methods.pairwise.model import PairModel
from propter.methods.pairwise.pairs import Pair, pairs_of

_PAIRS_IN_MEMORY = 4096


class PairExtractor(Extractor):
    """Its links have no direction. Where events are not given, the bundled model finds them.

    PyTorch spreads each pass over the cores, so `workers` only affects the search for events.
    """

    def __init__(self, config: ModelConfig, model: PairModel) -> None:
        self.config = config
        self.model = model

    def pairs(self, document: Document) -> Iterator[Pair]:
        return pairs_of(document, self.model.viewer.pieces, self.model.method.settings.reach)

    def _extract(
        self, documents: Iterator[Document], threshold: float, workers: int
    ) -> Iterator[Document]:
        for document in documents:
            if not document.has_events:
                (document,) = self._finder.extract_many([document], threshold=1, workers=workers)
            pairs, links = self.pairs(document), []
            while some := list(islice(pairs, _PAIRS_IN_MEMORY)):
                links += links_of(some, self.model.probabilities(some), threshold)
            yield replace(
                document,
                events=list(document.events),
                links=links,
                meta=dict(document.meta),
                annotation=None,
                events_given=True,
            )

    @cached_property
    def _finder(self) -> Extractor:
        folder = BUNDLED_MODEL
        return OnePassExtractor(read_config(folder), read_pieces(folder), OnnxRuntime(folder))


def links_of(pairs: Iterable[Pair], scores: Iterable[float], threshold: float) -> list[Link]:
    return [
        Link(pair.first.event, pair.second.event, score, directed=False)
        for pair, score in zip(pairs, scores, strict=True)
        if score >= threshold
    ]
