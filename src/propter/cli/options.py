"""Options that several commands share."""

from typing import Annotated

import typer

Model = Annotated[
    str | None, typer.Option(metavar="DIR", help="A model folder. Default: the bundled model.")
]
Threshold = Annotated[
    float | None,
    typer.Option(metavar="P", help="The lowest score of a link, 0 to 1. Default: the model's own."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
