"""Options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from propter.document import Document

Model = Annotated[
    str | None,
    typer.Option(metavar="DIR", help="A model folder or Hub id. Default: the bundled model."),
]
Threshold = Annotated[
    float | None,
    typer.Option(metavar="P", help="The lowest score of a link, 0 to 1. Default: the model's own."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Read = Callable[[Path], list["Document"]]


def _labels(help: str) -> Any:
    return typer.Option(metavar="LABEL", help=f"{help} Repeatable.")


def _reader(
    *,
    format: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="FORMAT",
            help="jsonl, brat, label-studio or doccano, which are recognised without it; or esl, "
            "ecb, ctb, timeml, meci, maven-ere, semeval, litbank or passages.",
        ),
    ] = None,
    cause: Annotated[list[str] | None, _labels("A relation from cause to effect.")] = None,
    caused_by: Annotated[list[str] | None, _labels("A relation from effect to cause.")] = None,
    not_cause: Annotated[list[str] | None, _labels("A relation that is not causal.")] = None,
    event: Annotated[list[str] | None, _labels("Keep only spans with this label.")] = None,
    events: Annotated[
        Literal["all", "linked", "none"] | None,
        typer.Option(help="Which events were marked. Default: judged from the export."),
    ] = None,
    pairs: Annotated[
        Literal["all", "sentence", "listed", "none"] | None,
        typer.Option(help="Which unlinked pairs are not causal. Default: judged from the export."),
    ] = None,
    split_at: Annotated[
        str | None, typer.Option(metavar="LINE", help="Cut an export's texts at each such line.")
    ] = None,
) -> Read:
    from propter.corpora import read_corpus
    from propter.formats.annotations.labels import Guidelines

    labels = cause or (), caused_by or (), not_cause or (), event or ()
    guidelines = Guidelines(*labels, events=events, pairs=pairs, split_at=split_at)
    return lambda path: read_corpus(path, format, guidelines)


def reads_labelled_data(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options for labelled data. It gets them as its first argument, `read`."""
    shared = inspect.signature(_reader).parameters
    _, *own = inspect.signature(command).parameters.values()

    @wraps(command)
    def with_options(**values: Any) -> None:
        command(_reader(**{name: values.pop(name) for name in shared}), **values)

    parameters = [*own, *shared.values()]
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_options
