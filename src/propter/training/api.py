"""`propter.train`: labelled documents in, a model folder out."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from propter.document import Document
from propter.errors import InputError, needs_extra
from propter.extraction.extractor import Extractor
from propter.methods.presets import ONE_PASS, method_named
from propter.progress import say
from propter.training.settings import Source

_HELD_OUT_SHARE = 0.15


def train(
    data: Iterable[Document] | Iterable[Source],
    output: str | Path,
    *,
    dev: Iterable[Document] | Iterable[Source] | None = None,
    method: str = ONE_PASS,
    settings: Mapping[str, Any] | None = None,
) -> Extractor:
    """Train a model and write its folder. The same call resumes a run that was killed.

    `dev` chooses the epoch and the threshold; without it, part of `data` is held out for that.
    """
    with needs_extra("train"):
        from propter.methods.pairwise.storage import remove_leftovers
        from propter.training.one_pass import OnePassSettings, train_one_pass
        from propter.training.pairwise import train_pairwise
    model: Extractor
    if method == ONE_PASS:
        chosen = OnePassSettings().changed(settings or {})
        model = train_one_pass(*_parts(data, dev, chosen.seed), Path(output), chosen)
    else:
        pairwise = method_named(method).changed(settings or {})
        model = train_pairwise(pairwise, *_parts(data, dev, pairwise.settings.seed), Path(output))
    remove_leftovers(Path(output), method)
    return model


def hold_out(sources: Sequence[Source], seed: int) -> tuple[list[Source], list[Source]]:
    """Split off development documents. Copies of one text stay on one side."""
    generator = random.Random(seed)
    documents = [document for source in sources for document in source.documents]
    linked = dict.fromkeys(document.text for document in documents if document.links)
    unlinked = dict.fromkeys(d.text for d in documents if d.text not in linked)
    if len(linked) < 2:
        raise InputError("training needs at least two documents with links, or development data")
    held = {
        *generator.sample(list(linked), max(1, round(_HELD_OUT_SHARE * len(linked)))),
        *generator.sample(list(unlinked), round(_HELD_OUT_SHARE * len(unlinked))),
    }
    development = [document for document in documents if document.text in held]
    say(f"Holding out {len(development):,} of {len(documents):,} documents for development")
    kept = [replace(s, documents=[d for d in s.documents if d.text not in held]) for s in sources]
    return kept, [Source("held out", development)]


def _parts(
    data: Iterable[Document | Source], dev: Iterable[Document | Source] | None, seed: int
) -> tuple[list[Source], list[Source]]:
    sources = _as_sources(data, "training data")
    if dev is None:
        return hold_out(sources, seed)
    return sources, _as_sources(dev, "development data")


def _as_sources(data: Iterable[Document | Source], name: str) -> list[Source]:
    items = list(data)
    sources = [item for item in items if isinstance(item, Source)]
    if documents := [item for item in items if not isinstance(item, Source)]:
        sources.append(Source(name, documents))
    for source in sources:
        for number, document in enumerate(source.documents, 1):
            document.validate()
            if not document.has_events:
                raise InputError(f"{source.name}: document {number} has no `events` to learn from")
    if not any(document.links for source in sources for document in source.documents):
        raise InputError(f"the {name} has no links")
    return sources
