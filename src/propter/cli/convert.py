"""`propter convert`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from propter.cli.options import Read, reads_labelled_data


@reads_labelled_data
def convert(
    read: Read,
    source: Annotated[Path, typer.Argument(metavar="INPUT", help="A file, folder or zip archive.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The file to write; for brat, a new folder.")
    ],
    to: Annotated[
        Literal["jsonl", "label-studio", "brat"], typer.Option(help="The format to write.")
    ] = "jsonl",
) -> None:
    """Convert labelled data to JSON Lines, or results to a tool where people correct them."""
    from propter.errors import InputError
    from propter.formats.annotations.brat_output import write_brat
    from propter.formats.annotations.label_studio_output import LABELING_CONFIG, write_tasks
    from propter.formats.jsonl import write_jsonl
    from propter.formats.output import refuse_overwriting
    from propter.progress import say

    refuse_overwriting(output, [source, *_companions(source)])
    if source.is_dir() and output.is_file() and output.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{output} is one of the files in {source}; choose another output")
    documents = read(source)
    writers = {"jsonl": write_jsonl, "label-studio": write_tasks, "brat": write_brat}
    writers[to](documents, output)
    events = sum(len(document.events) for document in documents)
    links = sum(len(document.links) for document in documents)
    say(f"Wrote {len(documents):,} documents, {events:,} events and {links:,} links to {output}")
    if to == "label-studio":
        say(f"Import it into a project with this labeling configuration:\n{LABELING_CONFIG}")


def _companions(source: Path) -> list[Path]:
    """Naming either file of a brat document reads both."""
    is_brat = source.suffix.lower() in (".ann", ".txt")
    return [source.with_suffix(suffix) for suffix in (".ann", ".txt") if is_brat]
