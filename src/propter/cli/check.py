"""`propter check`."""

import json
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from propter.cli.options import Json, Read, reads_labelled_data

if TYPE_CHECKING:
    from propter.checks import Problem

_SHOWN_OF_EACH_KIND = 20


@reads_labelled_data
def check(
    read: Read,
    data: Annotated[
        list[Path], typer.Argument(metavar="DATA...", help="Labelled data; each is one split.")
    ],
    as_json: Json = False,
) -> None:
    """Count labelled data and list its faults. Exits with 1 if there are any."""
    from propter.checks import count, find_problems

    splits = {str(path): read(path) for path in data}
    counts = {name: count(documents) for name, documents in splits.items()}
    problems = sorted(find_problems(splits), key=lambda problem: problem.kind)
    if as_json:
        print(json.dumps({"counts": counts, "problems": list(map(asdict, problems))}, indent=2))
    else:
        _print_report(counts, problems)
    if problems:
        raise typer.Exit(1)


def _print_report(counts: dict[str, dict[str, int]], problems: list["Problem"]) -> None:
    for name, totals in counts.items():
        print(name)
        for what, total in totals.items():
            print(f"  {what.replace('_', ' '):25}{total:10,}")
    for kind, group in groupby(problems, key=lambda problem: problem.kind):
        found = list(group)
        print(f"\n{kind}: {len(found):,}")
        for problem in found[:_SHOWN_OF_EACH_KIND]:
            print(f"  {problem.data}, document {problem.document!r}: {problem.detail}")
        if len(found) > _SHOWN_OF_EACH_KIND:
            print(f"  and {len(found) - _SHOWN_OF_EACH_KIND:,} more, which --json lists")
    if not problems:
        print("\nNo problems found.")
