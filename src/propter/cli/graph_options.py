"""What `graph`, `why` and `effects` share."""

import gc
from typing import TYPE_CHECKING, Annotated

import typer

from propter.graph.words import Merge

if TYPE_CHECKING:
    from propter.graph.causal import CausalGraph

Results = Annotated[
    str,
    typer.Argument(
        metavar="RESULTS", help="What `propter extract` wrote: a file, a folder of parts, or -."
    ),
]
Where = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FIELD=VALUE",
        help="Keep only documents with this in their meta. Repeat a field to allow several values.",
    ),
]
Merging = Annotated[Merge, typer.Option(help="How eagerly similar names become one event.")]
Threshold = Annotated[
    float, typer.Option(metavar="P", show_default=False, help="Leave out links that score less.")
]
Evidence = Annotated[int, typer.Option(metavar="N", min=0, help="Sentences quoted for each link.")]


def open_graph(
    results: str, where: list[str] | None, merge: Merge, threshold: float
) -> "CausalGraph":
    from propter.formats.results import read_results
    from propter.graph.causal import build_graph
    from propter.graph.selection import parse_where
    from propter.progress import counted

    gc.freeze()
    gc.set_threshold(100_000)  # millions of lasting objects would be scanned again and again
    documents = counted(read_results(results), "Documents")
    return build_graph(documents, merge=merge, where=parse_where(where or ()), threshold=threshold)
