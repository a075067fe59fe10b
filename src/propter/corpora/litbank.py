"""LitBank's events (Sims et al., 2019): what really happens in 100 works of fiction."""

import re
from collections.abc import Iterator
from pathlib import Path

from propter.corpora.files import corpus_files, reading
from propter.corpora.tokens import join_tokens, sentence_bounds
from propter.document import Annotation, Document, Event


def read_litbank(path: Path) -> Iterator[Document]:
    for file, content in corpus_files(path, "*.tsv"):
        with reading(file, "a LitBank file"):
            blocks = re.split(r"\n\s*\n", content.decode("utf-8-sig").strip())
            sentences = [[line.split("\t") for line in block.splitlines()] for block in blocks]
            text, spans = join_tokens([row[0] for row in rows] for rows in sentences)
            events = [
                Event(f"e{start}", start, end, row[0])
                for rows, row_spans in zip(sentences, spans, strict=True)
                for row, (start, end) in zip(rows, row_spans, strict=True)
                if row[1] == "EVENT"
            ]
        yield Document(
            text,
            file.stem,
            events,
            sentences=sentence_bounds(spans),
            annotation=Annotation("litbank", pairs="none"),
            events_given=True,
        )
