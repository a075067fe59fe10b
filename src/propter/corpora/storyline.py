"""EventStoryLine v0.9 (Caselli and Vossen, 2017) and ECB+ (Cybulska and Vossen, 2014)."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from propter.corpora.cat import CatFile
from propter.corpora.files import corpus_files, descend, reading
from propter.document import Annotation, Document, Event, Link
from propter.errors import InputError

_ACTIONS = ("ACTION_", "NEG_ACTION_")
_GOLD_LINKS = "evaluation_format/full_corpus/v0.9/event_mentions_extended"


def read_esl(path: Path) -> Iterator[Document]:
    """Read the repository, or any part of its annotated_data/v0.9 folder.

    The gold links are those of the evaluation files, which extend the XML's by coreference.
    """
    folders = (path.resolve(), *path.resolve().parents)
    gold = next((up / _GOLD_LINKS for up in folders if (up / _GOLD_LINKS).is_dir()), None)
    if gold is None:
        raise InputError(f"{path}: expected the EventStoryLine repository, with {_GOLD_LINKS}")
    for file, content in corpus_files(descend(path, "annotated_data/v0.9", "v0.9"), "*.xml"):
        name = file.name.split(".")[0]
        with reading(file, "an EventStoryLine file"):
            cat = CatFile.parse(content)
            anchored = list(cat.events(*_ACTIONS))
            document = _document(name, cat, [event for event, _ in anchored])
        document.annotation = Annotation("esl", spans=cat.sentences_with(document.events))
        links_file = gold / name.split("_")[0] / f"{name}.tab"
        if links_file.exists():
            by_tokens = {frozenset(tokens): event for event, tokens in anchored}
            with reading(links_file, "a file of gold links"):
                document.links = list(_gold_links(links_file, by_tokens))
        yield document


def _gold_links(file: Path, by_tokens: dict[frozenset[str], Event]) -> Iterator[Link]:
    for line in filter(str.strip, file.read_text("utf-8").splitlines()):
        *mentions, relation = line.split("\t")
        first, second = (by_tokens[frozenset(mention.split("_"))] for mention in mentions)
        if relation == "FALLING_ACTION":
            yield Link(second, first)
        else:
            yield Link(first, second, directed=relation == "PRECONDITION")


def read_ecb(path: Path) -> Iterator[Document]:
    """Read events and their coreference. ECB+ has no causal links."""
    path = descend(path, "ECB+_LREC2014")
    checked = _checked_sentences(path / "ECBplus_coreference_sentences.csv")
    for file, content in corpus_files(descend(path, "ECB+", "ECB+.zip"), "*.xml"):
        with reading(file, "an ECB+ file"):
            cat = CatFile.parse(content)
            clusters = {
                source: relation.get("note") or f"{file.stem}:{relation.attrib['r_id']}"
                for relation, sources, _ in cat.relations("CROSS_DOC_COREF", "INTRA_DOC_COREF")
                for source in sources
            }
            events = [replace(e, cluster=clusters.get(str(e.id))) for e, _ in cat.events(*_ACTIONS)]
            document = _document(file.stem, cat, events)
        spans = tuple(span for n, span in cat.sentences.items() if n in checked[file.stem])
        document.annotation = Annotation("ecb", spans or cat.sentences_with(events), pairs="none")
        yield document


def _checked_sentences(file: Path) -> dict[str, set[str]]:
    """The sentences whose annotation the makers vouch for, by document."""
    checked = defaultdict(set)
    if file.is_file():
        for row in csv.DictReader(file.read_text("utf-8-sig").splitlines()):
            checked[f"{row['Topic']}_{row['File']}"].add(row["Sentence Number"])
    return checked


def _document(name: str, cat: CatFile, events: list[Event]) -> Document:
    return Document(
        cat.text,
        name,
        sorted(events, key=lambda event: (event.start, event.end)),
        meta={"topic": int(name.split("_")[0])},
        sentences=list(cat.sentences.values()),
        events_given=True,
    )
