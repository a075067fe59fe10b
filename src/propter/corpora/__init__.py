"""Readers for labelled corpora, each as its makers ship it."""

from collections.abc import Callable, Iterator
from pathlib import Path

from propter.corpora.annotated import TOOLS, read_export, recognise_tool
from propter.corpora.litbank import read_litbank
from propter.corpora.maven import read_maven
from propter.corpora.meci import read_meci
from propter.corpora.passages import read_passages
from propter.corpora.semeval import read_semeval
from propter.corpora.storyline import read_ecb, read_esl
from propter.corpora.timebank import read_ctb, read_timeml
from propter.document import Document
from propter.errors import InputError, located
from propter.formats.annotations.labels import Guidelines
from propter.formats.jsonl import read_jsonl
from propter.progress import say

READERS: dict[str, Callable[[Path], Iterator[Document]]] = {
    "jsonl": read_jsonl,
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
FORMATS = [*READERS, *TOOLS]


def read_corpus(
    path: str | Path, format: str | None = None, guidelines: Guidelines | None = None
) -> list[Document]:
    """Read and check labelled data in one of `FORMATS`.

    JSON Lines and the exports of annotation tools are recognised without `format`.
    `guidelines` says what the labels of such an export mean.
    """
    path, guidelines = Path(path), guidelines or Guidelines()
    if format and format.lower() not in FORMATS:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    format = format.lower() if format else _recognise(path)
    if format in TOOLS:
        documents = read_export(path, format, guidelines)
    else:
        if guidelines != Guidelines():
            say(f"{path} is read as it is: the label options are for {', '.join(TOOLS)}")
        documents = list(READERS[format](path))
    if not documents:
        raise InputError(f"{path}: found no {format} documents")
    for document in documents:
        with located(f"{path}, document {document.id}"):
            document.validate()
    return documents


def _recognise(path: Path) -> str:
    is_pipe = not (path.is_file() or path.is_dir())  # looking inside would use it up
    if not is_pipe and (tool := recognise_tool(path)):
        return tool
    if path.is_dir() or path.suffix.lower() in (".zip", ".xml", ".csv", ".tsv", ".txt"):
        raise InputError(
            f"{path} is not JSON Lines, brat, or the JSON export of Label Studio or doccano; "
            f"name its format with --from ({', '.join(FORMATS)})"
        )
    return "jsonl"
