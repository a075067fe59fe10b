"""`propter evaluate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from propter.cli.options import Json, Model, Read, Threshold, reads_labelled_data

if TYPE_CHECKING:
    from propter.scoring import Scores


@reads_labelled_data
def evaluate(
    read: Read,
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="Labelled JSON Lines or an export.")],
    model: Model = None,
    predictions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score these results instead of a model.")
    ] = None,
    threshold: Threshold = None,
    end_to_end: Annotated[
        bool,
        typer.Option(
            "--end-to-end", help="Link the events that the model finds, not the gold ones."
        ),
    ] = False,
    as_json: Json = False,
) -> None:
    """Score a model or its results: precision, recall and F1 for events and links."""
    from propter.errors import InputError
    from propter.evaluation import evaluate_model, evaluate_predictions
    from propter.formats.jsonl import read_jsonl
    from propter.loading import load

    if model and predictions:
        raise InputError("give --model or --predictions, not both")
    labelled = read(gold)
    if predictions:
        scores = evaluate_predictions(labelled, read_jsonl(predictions), threshold=threshold)
    else:
        scores = evaluate_model(load(model), labelled, threshold=threshold, end_to_end=end_to_end)
    print(json.dumps(scores.as_dict(), indent=2) if as_json else _table(scores))


def _table(scores: "Scores") -> str:
    rows = {"events": scores.events}
    for name, links in (("undirected", scores.undirected), ("directed", scores.directed)):
        rows[f"{name}, within sentences"] = links.intra
        rows[f"{name}, across sentences"] = links.inter
        rows[f"{name}, all"] = links.all
    if scores.listed.pairs:
        rows["undirected, listed pairs"] = scores.listed
    lines = [
        f"{'':29}{'precision':>10}{'recall':>8}{'F1':>7}{'tp':>8}{'fp':>8}{'fn':>8}{'pairs':>10}"
    ]
    lines += [
        f"{name:29}{c.precision:10.1f}{c.recall:8.1f}{c.f1:7.1f}{c.tp:8,}{c.fp:8,}{c.fn:8,}"
        + (f"{c.pairs:10,}" if c.pairs else "")
        for name, c in rows.items()
    ]
    return "\n".join(lines)
