"""MAVEN-ERE (Wang et al., 2022)."""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from propter.corpora.files import corpus_files, reading
from propter.corpora.tokens import join_tokens, sentence_bounds
from propter.document import Annotation, Document, Event, Link


def read_maven(path: Path) -> Iterator[Document]:
    """CAUSE and PRECONDITION both give links, between every two mentions of their events."""
    for file, content in corpus_files(path, "*.jsonl"):
        for number, line in enumerate(content.splitlines(), 1):
            if line.strip():
                with reading(f"{file}, line {number}", "a MAVEN-ERE document"):
                    document = _parse(json.loads(line))
                yield document


def _parse(record: dict[str, Any]) -> Document:
    text, spans = join_tokens(record["tokens"])

    def event(mention: dict[str, Any], kind: str, cluster: str | None) -> Event:
        tokens = spans[mention["sent_id"]][slice(*mention["offset"])]
        start, end = tokens[0][0], tokens[-1][1]
        return Event(mention["id"], start, end, text[start:end], type=kind, cluster=cluster)

    labelled = "events" in record  # the test split has bare mentions
    clusters = {
        item["id"]: [event(mention, item["type"], item["id"]) for mention in item["mention"]]
        for item in record.get("events", ())
    }
    if labelled:
        events = [mention for mentions in clusters.values() for mention in mentions]
    else:
        events = [event(mention, mention["type"], None) for mention in record["event_mentions"]]
    links = [
        Link(cause, effect)
        for pairs in (record["causal_relations"].values() if labelled else ())
        for head, tail in pairs
        for cause, effect in product(clusters[head], clusters[tail])
    ]
    return Document(
        text,
        record["id"],
        sorted(events, key=lambda event: (event.start, event.end)),
        list(dict.fromkeys(links)),
        meta={"title": record.get("title")},
        sentences=sentence_bounds(spans),
        annotation=Annotation("maven-ere", pairs="all" if labelled else "none"),
        events_given=True,
    )
