"""The `propter` command. Each command imports what it needs when it runs, to start quickly."""

import sys
from typing import Annotated

import typer

from propter import __version__
from propter.cli.benchmark import benchmark
from propter.cli.check import check
from propter.cli.convert import convert
from propter.cli.effects import effects
from propter.cli.evaluate import evaluate
from propter.cli.explain import explain
from propter.cli.extract import extract
from propter.cli.graph import graph
from propter.cli.knowledge import knowledge
from propter.cli.serve import serve
from propter.cli.train import train
from propter.cli.why import why
from propter.errors import PropterError

app = typer.Typer(
    help="Find events in text, and which caused which.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(extract, graph, why, effects, serve),
    *(convert, check, train, evaluate, benchmark, explain),
):
    app.command()(command)
app.add_typer(knowledge, name="knowledge")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"propter {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        app(prog_name="propter")
    except PropterError as error:
        sys.exit(f"propter: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"propter: {place}{error.strerror or error}")
