"""Corpora that link clauses, not triggers. A teacher finds the triggers inside the clauses."""

import csv
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from propter import Annotation, Document, Event, Link

_PLAUSIBLE = 0.1
_CONFIRMED = 0.9


def read_causal_news(folder: Path) -> list[Document]:
    """A sentence with no link was labelled as holding no cause at all."""
    marked = defaultdict(list)
    for row in _rows(folder / "train_subtask2.csv", ","):
        marked[row["text"]].append(row["text_w_pairs"])
    documents = [
        Document(row["text"], events_given=True)
        for row in _rows(folder / "train_subtask1.csv", ",")
        if row["label"] == "0"
    ]
    for text, versions in marked.items():
        spans = [(_argument(version, 0), _argument(version, 1)) for version in versions]
        documents.append(_with_links(text, [pair for pair in spans if None not in pair]))
    return documents


def read_altlex(folder: Path) -> list[Document]:
    """The sentences that people labelled. Label 1 gives the reason second, and 2 the result."""
    documents = []
    for name in ("altlex_dev.tsv", "altlex_gold.tsv"):
        for row in _rows(folder / name, "\t", quoting=csv.QUOTE_NONE):
            text = " ".join((row["prevWords"], row["altlex"], row["currWords"]))
            before, after = (0, len(row["prevWords"])), (len(row["prevWords"]), len(text))
            pairs = {"1": [(after, before)], "2": [(before, after)]}.get(row["label"], [])
            documents.append(_with_links(text, pairs))
    return documents


def altlex_sentences(folder: Path, count: int) -> list[str]:
    """Sentences that distant labelling took for causal. The labels are too noisy to keep."""
    rows = (
        line.split("\t")
        for line in (folder / "altlex_train_bootstrapped.tsv").open(encoding="utf-8")
    )
    sentences = list(dict.fromkeys(" ".join(row[1:4]) for row in rows if row[0] != "0"))
    return sentences[:: max(1, len(sentences) // count)][:count]


def constrained(taught: Document, clauses: Document) -> Document:
    """Hold a teacher's links to the clause labels of the same text.

    Of the teacher's links between two linked clauses, the surest is confirmed. One that the teacher
    finds implausible is not, since these corpora also count purposes and conditions as causes.
    """
    links = list(taught.links)
    if not clauses.links and (clauses.annotation or Annotation()).pairs == "all":
        links = []
    for label in clauses.links:
        inside = [
            link
            for link in links
            if label.cause.start <= link.cause.start < label.cause.end
            and label.effect.start <= link.effect.start < label.effect.end
            and link.score >= _PLAUSIBLE
        ]
        if inside:
            best = max(inside, key=lambda link: link.score)
            links[links.index(best)] = replace(best, score=max(best.score, _CONFIRMED))
    return replace(taught, links=links)


def _rows(file: Path, delimiter: str, **options) -> list[dict[str, str]]:
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines, delimiter=delimiter, **options))


def _argument(marked: str, number: int) -> tuple[int, int] | None:
    """Where ARG0 (the cause) or ARG1 (the effect) lies once the marks are gone."""
    found = re.search(f"<ARG{number}>.*</ARG{number}>", marked)
    return found and tuple(len(re.sub(r"</?(ARG|SIG)\d>", "", marked[:at])) for at in found.span())


def _with_links(text: str, pairs: list) -> Document:
    events = {span: Event(str(span), *span, text[slice(*span)]) for pair in pairs for span in pair}
    links = [Link(events[cause], events[effect]) for cause, effect in pairs]
    return Document(text, None, list(events.values()), links, annotation=Annotation(pairs="listed"))
