"""The `propter` command. Each command imports what it needs when it runs, to start quickly."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from propter.errors import PropterError

app = typer.Typer(
    help="Find events in text, and which caused which.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name in "extract graph why effects convert check train evaluate benchmark explain knowledge serve".split():
    if find_spec(f"propter.cli.{name}"):
        command = getattr(import_module(f"propter.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command()(command)


def main() -> None:
    try:
        app(prog_name="propter")
    except PropterError as error:
        sys.exit(f"propter: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"propter: {place}{error.strerror or error}")
