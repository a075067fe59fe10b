"""Readers for labelled corpora, each as its makers ship it."""

from collections.abc import Callable, Iterator
from pathlib import Path

from propter.corpora.litbank import read_litbank
from propter.corpora.maven import read_maven
from propter.corpora.meci import read_meci
from propter.corpora.passages import read_passages
from propter.corpora.semeval import read_semeval
from propter.corpora.storyline import read_ecb, read_esl
from propter.corpora.timebank import read_ctb, read_timeml
from propter.document import Document
from propter.errors import InputError, located

READERS: dict[str, Callable[[Path], Iterator[Document]]] = {
    "esl": read_esl,
    "ecb": read_ecb,
    "ctb": read_ctb,
    "timeml": read_timeml,
    "meci": read_meci,
    "maven-ere": read_maven,
    "semeval": read_semeval,
    "litbank": read_litbank,
    "passages": read_passages,
}


def read_corpus(path: str | Path, format: str) -> list[Document]:
    """Read and check a corpus in one of the formats of `READERS`."""
    if format.lower() not in READERS:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(READERS)}")
    if not Path(path).exists():
        raise InputError(f"{path}: no such file or folder")
    documents = list(READERS[format.lower()](Path(path)))
    if not documents:
        raise InputError(f"{path}: found no {format} documents")
    for document in documents:
        with located(f"{path}, document {document.id}"):
            document.validate()
    return documents
