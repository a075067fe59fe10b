"""MECI (Lai et al., 2022): Wikipedia passages in five languages."""

import re
from collections.abc import Iterator
from pathlib import Path

from propter.corpora.files import corpus_files, reading
from propter.document import Annotation, Document, Event, Link


def read_meci(path: Path) -> Iterator[Document]:
    """Read every passage under `path`; `meta` has the language and split that its folders name."""
    for file, content in corpus_files(path, "*.tsvx"):
        with reading(file, "a MECI file"):
            document = _parse(content.decode("utf-8-sig"))
        document.id = file.name.removesuffix(".tsvx").removesuffix(".ann")
        folder = Path(file).resolve().parent
        if folder.parent.name.startswith("causal-"):
            language = folder.parent.name.removeprefix("causal-")
            document.meta = {"language": language, "split": folder.name}
        yield document


def _parse(content: str) -> Document:
    first, *lines = re.split(r"\r?\n", content)
    label, tabbed = first.split("\t", 1)
    if label != "Text":
        raise ValueError("the first line must start with Text")
    rows = [line.split("\t") for line in lines]
    events = {
        row[1]: Event(row[1], int(row[4]), int(row[4]) + len(row[2]), row[2])
        for row in rows
        if row[0] == "Event"
    }
    relations = [(row[1], row[2], row[3]) for row in rows if row[0] == "Relation"]
    # Each link is listed twice, as CauseEffect and as its mirror image, EffectCause.
    links = dict.fromkeys((a, b) for a, b, kind in relations if kind == "CauseEffect")
    negatives = {(min(a, b), max(a, b)) for a, b, kind in relations if kind == "NoRel"}
    return Document(
        tabbed.replace("\t", " "),
        events=sorted(events.values(), key=lambda event: (event.start, event.end)),
        links=[Link(events[cause], events[effect]) for cause, effect in links],
        sentences=[sentence.span() for sentence in re.finditer(r"[^\t]+", tabbed)],
        annotation=Annotation("meci", negatives=tuple(sorted(negatives))),
        events_given=True,
    )
