"""`propter train`."""

from pathlib import Path
from typing import Annotated

import typer

from propter.cli.options import Read, reads_labelled_data


@reads_labelled_data
def train(
    read: Read,
    data: Annotated[
        list[Path], typer.Argument(metavar="DATA...", help="Labelled JSON Lines or exports.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")],
    method: Annotated[str, typer.Option(help="The method to train.")] = "one-pass",
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME", help="Start from this Hugging Face encoder.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Start from this model. Default: the bundled model."),
    ] = None,
    dev: Annotated[
        list[Path] | None,
        typer.Option(help="Data that chooses the epoch and threshold. Default: 15% of DATA."),
    ] = None,
    epochs: Annotated[int | None, typer.Option(help="Passes over the data.")] = None,
    seed: Annotated[int | None, typer.Option(help="Default: 0.")] = None,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Any other setting.")
    ] = None,
) -> None:
    """Train a model. Run the same command again to resume a run that was killed."""
    from propter.progress import say
    from propter.training import api
    from propter.training.settings import Source

    def sources(paths: list[Path]) -> list[Source]:
        return [Source(path.name, read(path)) for path in paths]

    named = {"encoder": encoder, "base": model, "epochs": epochs, "seed": seed}
    settings = {name: value for name, value in named.items() if value is not None}
    settings |= dict(change.partition("=")[::2] for change in changes or ())
    development = sources(dev) if dev else None
    trained = api.train(sources(data), output, dev=development, method=method, settings=settings)
    say(f"Wrote {output}, with the threshold {trained.config.threshold:g}")
