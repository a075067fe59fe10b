"""`propter extract`."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from propter import __version__
from propter.cli.options import Model, Threshold
from propter.errors import InputError

if TYPE_CHECKING:
    from propter.document import Document

_RAY_ADDRESS = re.compile(r"auto|local|(\w+://)?[\w.:\[\]-]+:\d+")


def extract(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="INPUT...",
            help="Files, folders or globs: text, Markdown, HTML, PDF, Word, CSV, Excel, Parquet, "
            "JSON or JSON Lines. Default: standard input.",
        ),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A JSON Lines file; or, for a folder of parts, NAME/ or NAME.parquet.",
        ),
    ] = None,
    text_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column or field that holds the text.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue a run that stopped.")] = False,
    model: Model = None,
    threshold: Threshold = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Default: one for each core.")] = None,
    device: Annotated[
        Literal["cpu", "cuda"], typer.Option(help="cuda needs onnxruntime-gpu.")
    ] = "cpu",
    ray: Annotated[
        bool,
        typer.Option(
            "--ray", help="Run on Ray: locally, or on the cluster that follows (HOST:PORT or auto)."
        ),
    ] = False,
) -> None:
    """Find events and causal links. Shows them in a terminal, and otherwise writes JSON Lines."""
    from propter.extraction.locating import model_folder
    from propter.extraction.parallel import bursts
    from propter.formats.destination import Destination
    from propter.formats.encoding import STANDARD_INPUT
    from propter.formats.jsonl import encode_line
    from propter.formats.resuming import checksum
    from propter.formats.saving import exclude_standard_output, save_results, stream_results
    from propter.formats.sources import Sources
    from propter.loading import load
    from propter.progress import counted, say

    inputs = list(inputs or ())
    address = _take_address(inputs) if ray else None
    if not inputs and sys.stdin.isatty():
        raise InputError("name a file to read, or pipe text in")
    sources = Sources(inputs or [STANDARD_INPUT], text_column, _complain, _tell)
    target = Destination.named(output, prefer_parts=ray) if output and output != "-" else None
    if resume and (not target or target.is_stream):
        raise InputError("--resume needs the file that the run was writing: add -o FILE")
    folder = model_folder(model)
    extractor = load(folder, device="cpu" if ray else device)  # Ray's GPUs may all be elsewhere
    extractor.extract_many((), threshold=threshold)  # refuses a bad threshold before work starts

    def results(documents: Iterable["Document"]) -> Iterator["Document"]:
        if not ray:
            # A program that writes a line and waits for its answer must get one.
            runs = bursts(documents) if STANDARD_INPUT in sources.inputs else [documents]
            extract_run = partial(extractor.extract_many, threshold=threshold, workers=workers)
            return chain.from_iterable(map(extract_run, runs))
        from propter.integrations.ray_job import Job, extract_on_ray

        return extract_on_ray(documents, Job(folder, threshold, device, workers), address)

    def lines(documents: Iterable["Document"]) -> Iterator[bytes]:
        return map(encode_line, counted(results(documents), "Documents"))

    if target and target.is_stream:
        with target.path.open("ab") as stream:
            stream_results(lines(sources), stream)
    elif target:
        settings = {"version": __version__, "model": checksum(folder), "threshold": threshold}
        if count := save_results(
            sources, lines, target, settings | {"device": device}, resume=resume
        ):
            say(f"Wrote {count:,} {'document' if count == 1 else 'documents'} to {target.path}")
    elif sys.stdout.isatty():
        from propter.cli.terminal import show

        show(results(sources))
    else:
        exclude_standard_output(sources)
        stream_results(lines(sources), sys.stdout.buffer)
    if sources.problems:
        raise typer.Exit(1)


def _take_address(inputs: list[str]) -> str | None:
    """Typer has no options whose value is optional, so `--ray ADDRESS` arrives as an input."""
    for name in inputs:
        if _RAY_ADDRESS.fullmatch(name) and not os.path.exists(name):
            inputs.remove(name)
            return name
    return None


def _tell(message: str) -> None:
    from propter.formats.plain import blanked
    from propter.progress import say

    say(blanked(message))


def _complain(problem: str) -> None:
    _tell(f"propter: {problem}")
