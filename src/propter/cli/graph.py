"""`propter graph`."""

from pathlib import Path
from typing import Annotated

import typer

from propter.cli.graph_options import Evidence, Merging, Results, Threshold, Where, open_graph
from propter.graph.words import Merge


def graph(
    results: Results,
    output: Annotated[
        list[Path],
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Ends in .html, .graphml, .dot, .csv or .json. Repeatable.",
        ),
    ],
    where: Where = None,
    merge: Merging = Merge.NORMAL,
    threshold: Threshold = 0.0,
    evidence: Evidence = 3,
) -> None:
    """Merge results into a causal graph: a report to open in a browser, or a file for tools."""
    from propter.formats.output import refuse_overwriting
    from propter.graph.writers import writer_for
    from propter.progress import say

    for path in output:
        writer_for(path)
        refuse_overwriting(path, [Path(results)])
    built = open_graph(results, where, merge, threshold)
    for path in output:
        built.save(path, evidence=evidence)
    say(f"Wrote {', '.join(map(str, output))}: {built.summary()}")
