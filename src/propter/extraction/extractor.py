"""What every model offers, whatever its method."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from propter.document import Document
from propter.errors import InputError
from propter.extraction.config import ModelConfig
from propter.extraction.parallel import available_cores
from propter.formats.limits import check_length


class Extractor(ABC):
    """Finds events and causal links. Get one from `propter.load`; threads may share it."""

    config: ModelConfig

    def extract(self, text: str | Document, *, threshold: float | None = None) -> Document:
        """Return a new document with events and links. A document's own events are kept.

        `threshold` is the lowest score of a link; the default is the model's own.
        """
        (document,) = self.extract_many([text], threshold=threshold)
        return document

    def extract_many(
        self,
        texts: Iterable[str | Document],
        *,
        threshold: float | None = None,
        workers: int | None = None,
    ) -> Iterator[Document]:
        """Extract lazily and in order, on all cores unless `workers` says otherwise."""
        if isinstance(texts, str):
            raise TypeError("extract_many takes several texts; for one, call extract")
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"the threshold must be between 0 and 1, not {threshold}")
        if workers is not None and workers < 1:
            raise InputError(f"workers must be at least 1, not {workers}")
        threshold = self.config.threshold if threshold is None else threshold
        return self._extract(map(_as_document, texts), threshold, workers or available_cores())

    @abstractmethod
    def _extract(
        self, documents: Iterator[Document], threshold: float, workers: int
    ) -> Iterator[Document]: ...


def _as_document(text: str | Document) -> Document:
    if isinstance(text, str):
        text = Document(text)
    if not isinstance(text, Document):
        raise TypeError(f"expected a str or a Document, not {type(text).__name__}")
    check_length(text.text)
    text.validate()
    return text
