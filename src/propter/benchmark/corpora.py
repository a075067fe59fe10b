"""The benchmark corpora: where they come from, and which of their events and pairs are scored."""

import os
import shutil
import tempfile
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

from propter.corpora import read_corpus
from propter.corpora.files import descend, reading
from propter.document import Document
from propter.errors import InputError
from propter.formats.fetching import cache_folder, streaming
from propter.gold import Gold
from propter.progress import say

_UNSCORED_CLASSES = ("_ASPECTUAL", "_CAUSATIVE", "_PERCEPTION", "_REPORTING")


@dataclass(frozen=True)
class Corpus:
    name: str
    title: str
    repository: str
    commit: str
    splits: tuple[str, ...]
    """The first is the default."""

    def read(self, folder: Path | None, *, all_events: bool = False) -> list[Document]:
        folder = folder or self.download()
        if self.name == "meci":
            folder = descend(folder, "meci-v0.1-public/causal-en", "causal-en")
        documents = read_corpus(folder, self.name)
        if self.name == "esl" and not all_events:
            return list(map(_without_unscored_events, documents))
        return documents

    def download(self) -> Path:
        """The makers' repository at the pinned commit, fetched once into the user's cache."""
        folder = cache_folder() / "corpora" / f"{self.name}-{self.commit}"
        if folder.is_dir():
            return folder
        site = os.environ.get("PROPTER_GITHUB_URL", "https://github.com").rstrip("/")
        url = f"{site}/{self.repository}/archive/{self.commit}.zip"
        say(f"Downloading {self.title} from {url}")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            archive, unpacked = Path(scratch, "archive.zip"), Path(scratch, "unpacked")
            with streaming(url) as stream, archive.open("wb") as file:
                shutil.copyfileobj(stream, file)
            with reading(url, "an archive of a repository"), zipfile.ZipFile(archive) as zipped:
                zipped.extractall(unpacked)
                (root,) = unpacked.glob("*")
            root.rename(folder)
        return folder


CORPORA = {
    corpus.name: corpus
    for corpus in (
        Corpus(
            "esl",
            "EventStoryLine",
            "tommasoc80/EventStoryLine",
            "46edefee5e82e0917b823abe0a18bf8c7770f15c",
            ("topics", "documents", "pairs", "third"),
        ),
        Corpus(
            "ctb",
            "Causal-TimeBank",
            "paramitamirza/Causal-TimeBank",
            "43b593a6bb0dde2dc2e4da7a07bb174f2f7c06ad",
            ("documents", "pairs"),
        ),
        Corpus(
            "meci",
            "MECI",
            "nlp-uoregon/meci-dataset",
            "2fdddd3ed296e60d8122b042183554b1110d055e",
            ("official", "development"),
        ),
    )
}


def corpus_named(name: str) -> Corpus:
    if name.lower() not in CORPORA:
        raise InputError(f"unknown corpus {name!r}; choose from {', '.join(CORPORA)}")
    return CORPORA[name.lower()]


def within_sentences(document: Document) -> Document:
    """The document with every pair across sentences undecided."""
    gold = Gold(document)
    events = {event.id: event for event in document.events}
    negatives = tuple(
        (a, b) for a, b in gold.annotation.negatives if gold.within_sentence(events[a], events[b])
    )
    return replace(
        document,
        links=[link for link in document.links if gold.within_sentence(link.cause, link.effect)],
        annotation=replace(gold.annotation, pairs="sentence", negatives=negatives),
    )


def _without_unscored_events(document: Document) -> Document:
    events = [e for e in document.events if not (e.type or "").endswith(_UNSCORED_CLASSES)]
    links = [link for link in document.links if link.cause in events and link.effect in events]
    return replace(document, events=events, links=links)
