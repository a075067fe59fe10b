"""A teacher's probabilities on text that has no labels of the project's kind."""

import json
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from clauses import altlex_sentences, constrained, read_altlex, read_causal_news
from sources import UNLICENSED, other_topics

import propter
from propter import Annotation, Document
from propter.corpora import read_corpus
from propter.progress import counted
from propter.training.settings import Source

_SOFTENING = (0.8, 0.0)
_LOWEST_EVENT = 0.25
_LOWEST_LINK = 0.01
_DOCUMENTS_IN_A_PART = 500


@dataclass
class Text:
    source: Source
    has_clause_labels: bool = False


def texts(data: Path) -> list[Text]:
    # The MAVEN-ERE sample's articles stay out, so that it can serve as an unseen check.
    lines = (data / "MAVEN-ERE-sample/sample.jsonl").read_text("utf-8").splitlines()
    sample = tuple(json.loads(line)["sentences"][0] for line in lines)
    articles = propter.read_jsonl(data / "wikipedia-events/articles.jsonl")
    wikipedia = [article for article in articles if not article.text.startswith(sample)]
    news = [_body(d) for d in other_topics(read_corpus(data / "EventStoryLine", "ecb"))[::2]]
    sentences = [Document(text) for text in altlex_sentences(data / "AltLex", 4000)]
    return [
        Text(Source("Wikipedia articles on events", wikipedia, 0.25, "CC BY-SA")),
        Text(Source("ECB+ news text", news, 0.2, "CC BY 3.0")),
        Text(Source("AltLex training sentences", sentences, 0.25, UNLICENSED)),
        Text(Source("AltLex", read_altlex(data / "AltLex"), 0.3, UNLICENSED), True),
        Text(
            Source("Causal News Corpus", read_causal_news(data / "CausalNewsCorpus"), 0.2, "CC0"),
            True,
        ),
        Text(Source("BECAUSE", read_corpus(data / "BECAUSE", "brat"), 0.2, "MIT"), True),
    ]


def taught(text: Text, teacher_folder: Path, cache: Path) -> Source:
    """Label the text, in parts that a killed run need not repeat."""
    teacher = propter.load(teacher_folder)
    teacher.config.calibration, teacher.config.event_threshold = _SOFTENING, _LOWEST_EVENT
    source, documents = text.source, []
    for start in range(0, len(source.documents), _DOCUMENTS_IN_A_PART):
        part = source.documents[start : start + _DOCUMENTS_IN_A_PART]
        file = cache / f"{zlib.crc32(''.join(d.text for d in part).encode()):08x}.jsonl"
        if not file.exists():
            results = teacher.extract_many((d.text for d in part), threshold=_LOWEST_LINK)
            propter.write_jsonl(counted(results, source.name, len(part)), file)
        documents += propter.read_jsonl(file)
    if text.has_clause_labels:
        documents = list(map(constrained, documents, source.documents))
    documents = [replace(document, annotation=Annotation(soft=True)) for document in documents]
    return replace(source, name=f"{source.name} (labelled by the teacher)", documents=documents)


def _body(document: Document) -> Document:
    """Many ECB+ documents open with their web address."""
    start = document.sentences[0][1] if document.text.startswith("http") else 0
    return Document(document.text[start:])
