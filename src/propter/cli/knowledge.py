"""`propter knowledge`."""

from pathlib import Path
from typing import Annotated

import typer

knowledge = typer.Typer(help="Build and read the ConceptNet index.", no_args_is_help=True)


@knowledge.command()
def build(
    source: Annotated[
        str | None,
        typer.Argument(help="A dump's path or URL. Default: download the official ConceptNet 5.7."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: in the user's cache.")
    ] = None,
) -> None:
    """Index the English facts of a ConceptNet dump (.csv or .csv.gz)."""
    from propter.knowledge.building import build_index
    from propter.knowledge.conceptnet import OFFICIAL_DUMP
    from propter.knowledge.index import KnowledgeIndex, default_index
    from propter.progress import say

    output = output or default_index()
    build_index(source or OFFICIAL_DUMP, output)
    say(f"Indexed {KnowledgeIndex(output).edges:,} facts in {output}")


@knowledge.command()
def show(
    term: Annotated[str, typer.Argument(help="A word or phrase, in any inflection.")],
    index: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: in the user's cache.")
    ] = None,
) -> None:
    """Print the facts about a term, strongest first."""
    from propter.cli.terminal import printable
    from propter.knowledge.index import KnowledgeIndex
    from propter.progress import say

    facts = KnowledgeIndex(index).facts(term)
    for fact in facts:
        print(f"{fact.weight:6.2f}  {fact.relation:16}{printable(fact.sentence)}")
    if not facts:
        say(f"No facts about {term!r}")
