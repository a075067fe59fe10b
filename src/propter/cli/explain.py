"""`propter explain`."""

import os
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from propter.cli.options import Model


def explain(
    text: Annotated[
        str, typer.Argument(metavar="TEXT", help="A passage, or a file with one document.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The HTML page to write.")],
    model: Model = None,
    pair: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="WORD WORD", help="The two events. Default: the likeliest link."),
    ] = None,
) -> None:
    """Show on one page what lies behind one prediction."""
    from propter.document import Document
    from propter.errors import InputError
    from propter.formats.output import refuse_overwriting, replacing
    from propter.formats.sources import read_sources
    from propter.loading import load
    from propter.methods.explaining.explanation import explain_link
    from propter.methods.explaining.page import page_of
    from propter.progress import say

    documents = [Document(text)]
    if os.path.isfile(text):  # unlike Path.is_file, it accepts a name that is too long
        refuse_overwriting(output, [Path(text)])
        documents = list(islice(read_sources([text]), 2))
    if len(documents) != 1:
        raise InputError(f"{text} must hold exactly one document")
    page = page_of(explain_link(load(model), documents[0], pair))
    with replacing(output) as draft:
        draft.write_text(page, "utf-8")
    say(f"Wrote {output}")
