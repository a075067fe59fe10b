"""`propter extract`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from propter.cli.options import Model, Threshold


def extract(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(metavar="INPUT...", help="Text or JSON Lines files; - for standard input."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write JSON Lines to this file.")
    ] = None,
    model: Model = None,
    threshold: Threshold = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Default: one for each core.")] = None,
) -> None:
    """Find events and causal links. Shows them in a terminal, and otherwise writes JSON Lines."""
    from propter.errors import InputError
    from propter.formats.jsonl import encode_line, write_jsonl
    from propter.formats.output import refuse_overwriting
    from propter.formats.sources import STANDARD_INPUT, read_sources
    from propter.loading import load
    from propter.progress import counted

    if not inputs and sys.stdin.isatty():
        raise InputError("name a file to read, or pipe text in")
    inputs = inputs or [STANDARD_INPUT]
    if output:
        refuse_overwriting(output, map(Path, inputs))
    results = load(model).extract_many(read_sources(inputs), threshold=threshold, workers=workers)
    if output:
        write_jsonl(counted(results, "Documents"), output)
    elif sys.stdout.isatty():
        from propter.cli.terminal import show

        show(results)
    else:
        for document in counted(results, "Documents"):
            sys.stdout.buffer.write(encode_line(document))
            sys.stdout.buffer.flush()
