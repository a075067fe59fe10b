"""`propter convert`."""

from pathlib import Path
from typing import Annotated

import typer


def convert(
    source: Annotated[Path, typer.Argument(metavar="INPUT", help="A file, folder or zip archive.")],
    format: Annotated[
        str,
        typer.Option(
            "--from", help="esl, ecb, ctb, timeml, meci, maven-ere, semeval, litbank or passages."
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The JSON Lines file to write.")],
) -> None:
    """Convert a labelled corpus to JSON Lines."""
    from propter.corpora import read_corpus
    from propter.formats.jsonl import write_jsonl
    from propter.formats.output import refuse_overwriting
    from propter.progress import say

    refuse_overwriting(output, [source])
    documents = read_corpus(source, format)
    write_jsonl(documents, output)
    events = sum(len(document.events) for document in documents)
    links = sum(len(document.links) for document in documents)
    say(f"Wrote {len(documents):,} documents, {events:,} events and {links:,} links to {output}")
