"""The spaCy component: `nlp.add_pipe("propter")`. See docs/spacy.md.

spaCy imports this module whenever a pipeline is made, so the model's libraries load only on use.
"""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from propter.document import Document, Event
from propter.errors import needs_extra

with needs_extra("spacy"):
    from spacy.language import Language
    from spacy.tokens import Doc, Span, SpanGroup
    from spacy.util import minibatch

if TYPE_CHECKING:
    from propter.extraction.extractor import Extractor

_LINKS = "causal_links"


class Component:
    """Puts events in `doc.spans[spans_key]`, and links in `doc._.causal_links`."""

    def __init__(
        self, model: str | Path | None, threshold: float | None, spans_key: str, workers: int | None
    ) -> None:
        self.model = model
        self.threshold = threshold
        self.spans_key = spans_key
        self.workers = workers
        self._extractor: Extractor | None = None

    def __call__(self, doc: Doc) -> Doc:
        (doc,) = self.pipe([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            results = self._loaded().extract_many(
                [doc.text for doc in batch], threshold=self.threshold, workers=self.workers
            )
            for doc, result in zip(batch, results, strict=True):
                doc.spans[self.spans_key] = _span_group(doc, self.spans_key, result)
                yield doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy the model into the pipeline, which then gives the same results anywhere."""
        from propter.extraction.locating import model_folder

        source, target = model_folder(self.model).resolve(), Path(path).resolve()
        if source != target:
            shutil.copytree(
                source,
                target,
                # The pipeline may be saved inside the model's own folder.
                ignore=lambda at, names: [n for n in names if target.is_relative_to(Path(at, n))],
                dirs_exist_ok=True,
            )

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component":
        self.model, self._extractor = Path(path).resolve(), None
        self._loaded()
        return self

    def __getstate__(self) -> dict[str, Any]:
        """ONNX Runtime's sessions cannot be pickled, so each process opens its own."""
        return vars(self) | {"_extractor": None}

    def _loaded(self) -> "Extractor":
        from propter.loading import load

        if self._extractor is None:
            self._extractor = load(self.model)
        return self._extractor


@Language.factory(
    "propter",
    default_config={"model": None, "threshold": None, "spans_key": "events", "workers": None},
    assigns=["doc.spans", f"doc._.{_LINKS}"],
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    threshold: float | None,
    spans_key: str,
    workers: int | None,
) -> Component:
    return Component(model, threshold, spans_key, workers)


def _span_group(doc: Doc, name: str, result: Document) -> SpanGroup:
    """Links live in the group's `attrs`, which spaCy saves wherever it saves the spans."""
    spans = [_span(doc, event) for event in result.events]
    index = {event.id: position for position, event in enumerate(result.events)}
    attrs = {
        "scores": [event.score for event in result.events],
        "names": [event.name for event in result.events],
        _LINKS: [
            {"cause": index[link.cause.id], "effect": index[link.effect.id], "score": link.score}
            for link in result.links
        ],
    }
    return SpanGroup(doc, name=name, attrs=attrs, spans=spans)


def _span(doc: Doc, event: Event) -> Span:
    span = doc.char_span(
        event.start, event.end, "EVENT", alignment_mode="expand", span_id=str(event.id)
    )
    assert span is not None  # expanding always finds tokens
    return span


def _causal_links(doc: Doc) -> list[dict[str, Any]]:
    groups = (group for group in doc.spans.values() if _LINKS in group.attrs)
    return next((list(group.attrs[_LINKS]) for group in groups), [])


Doc.set_extension(_LINKS, getter=_causal_links, force=True)
