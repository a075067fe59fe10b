"""The data of the default model, and what each source is allowed to teach."""

from dataclasses import replace
from pathlib import Path

from propter.benchmark.splits import DEVELOPMENT_TOPICS
from propter.corpora import read_corpus
from propter.document import Document
from propter.training.settings import Source

PASSAGES = Path(__file__).parent.parent / "data" / "passages"
UNLICENSED = "none stated"
OWN_SCHEME = ""


def teaching(documents: list[Document], **changes) -> list[Document]:
    return [replace(d, annotation=replace(d.annotation, **changes)) for d in documents]


def training_sources(data: Path) -> list[Source]:
    """The project's passages come first: the model follows their scheme."""
    passages = read_corpus(PASSAGES / "train", "passages")
    meci = read_corpus(data / "meci-v0.1-public/causal-en/train", "meci")
    semeval = teaching(_semeval(data, held_out=False), scheme=OWN_SCHEME)
    storyline = other_topics(read_corpus(data / "EventStoryLine", "esl"))
    ecb = other_topics(read_corpus(data / "EventStoryLine", "ecb"))
    timebank = read_corpus(data / "Causal-TimeBank", "ctb")
    return [
        Source("propter passages (model-labelled)", passages, 0.7, "MIT"),
        # MECI's links fit the project's definition; its events include connectives and have gaps.
        Source("MECI English", teaching(meci, scheme=OWN_SCHEME, events="none"), 1.5, UNLICENSED),
        Source("SemEval-2010 task 8, causal", [d for d in semeval if d.links], 1, "CC BY 3.0"),
        Source(
            "SemEval-2010 task 8, other", [d for d in semeval if not d.links], 0.25, "CC BY 3.0"
        ),
        # Its links across sentences mostly follow from coreference, and would swamp the rest.
        Source("EventStoryLine v0.9", teaching(storyline, pairs="sentence"), 0.5, "CC BY 3.0"),
        Source("Causal-TimeBank", teaching(timebank, pairs="sentence"), 0.3, UNLICENSED),
        Source("AQUAINT TimeML", _aquaint(data, held_out=False), 0.3, UNLICENSED),
        Source("ECB+", ecb, 0.1, "CC BY 3.0"),
        Source("LitBank", read_corpus(data / "LitBank", "litbank"), 0.01, "CC BY 4.0"),
    ]


def development_sources(data: Path) -> list[Source]:
    meci = read_corpus(data / "meci-v0.1-public/causal-en/dev", "meci")
    return [
        Source(
            "propter passages (model-labelled)", read_corpus(PASSAGES / "dev", "passages"), 1, "MIT"
        ),
        Source("MECI English", meci, 1, UNLICENSED),
        Source("SemEval-2010 task 8, every tenth", _semeval(data, held_out=True), 1, "CC BY 3.0"),
    ]


def other_languages(data: Path, split: str) -> Source:
    """Text with no events at all, which teaches the model silence on what it cannot read."""
    documents = [
        Document(d.text, sentences=d.sentences, events_given=True)
        for d in read_corpus(data / "meci-v0.1-public", "meci")
        if d.meta["language"] != "en" and d.meta["split"] == split
    ]
    return Source("MECI's other languages, as text with no events", documents, 0.012, UNLICENSED)


def held_out_news(data: Path) -> list[Document]:
    return _aquaint(data, held_out=True)


def _semeval(data: Path, *, held_out: bool) -> list[Document]:
    return [
        d for d in read_corpus(data / "SemEval2010-8", "semeval") if (d.id % 10 == 0) == held_out
    ]


def _aquaint(data: Path, *, held_out: bool) -> list[Document]:
    documents = read_corpus(data / "AQUAINT", "timeml")
    return [d for index, d in enumerate(documents) if (index % 5 == 0) == held_out]


def other_topics(documents: list[Document]) -> list[Document]:
    return [d for d in documents if d.meta["topic"] not in DEVELOPMENT_TOPICS]
