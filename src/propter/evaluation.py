"""Scoring a model, or its saved predictions, against labelled documents."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from propter.document import Document
from propter.errors import InputError
from propter.extraction.extractor import Extractor
from propter.gold import Gold
from propter.progress import progress
from propter.scoring import Scores, score


def evaluate_model(
    model: Extractor,
    gold: Sequence[Document],
    *,
    threshold: float | None = None,
    end_to_end: bool = False,
) -> Scores:
    """Score events from the bare text, and links between the gold events.

    With `end_to_end`, links too are those found from the bare text.
    """
    _require_labels(gold)
    bare = (replace(d, events=[], links=[], annotation=None, events_given=False) for d in gold)
    found = model.extract_many(bare, threshold=threshold)
    given = None if end_to_end else model.extract_many(gold, threshold=threshold)
    scores = Scores()
    with progress("Evaluating", len(gold)) as advance:
        for labelled, prediction in zip(map(Gold, gold), found, strict=True):
            scores.add_events(labelled, prediction)
            scores.add_links(labelled, prediction if given is None else next(given))
            advance()
    return scores


def evaluate_predictions(
    gold: Sequence[Document], predictions: Iterable[Document], *, threshold: float | None = None
) -> Scores:
    """Pair predictions with gold documents by id and text, or else by text alone."""
    _require_labels(gold)
    by_key: dict[object, Document] = {}
    for document in predictions:
        if threshold is not None:
            links = [ln for ln in document.links if ln.score is None or ln.score >= threshold]
            document = replace(document, links=links)
        by_key[document.id, document.text] = by_key[document.text] = document
    paired = []
    for number, document in enumerate(gold, 1):
        prediction = by_key.get((document.id, document.text)) or by_key.get(document.text)
        if prediction is None:
            raise InputError(
                f"no prediction has the text of gold document {number} (id {document.id!r})"
            )
        paired.append(prediction)
    return score(gold, paired)


def _require_labels(gold: Sequence[Document]) -> None:
    if not gold:
        raise InputError("the gold data has no documents")
    for number, document in enumerate(gold, 1):
        if not document.has_events:
            raise InputError(f"gold document {number} (id {document.id!r}) has no `events`")
