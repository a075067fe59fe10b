"""`propter benchmark`."""

import hashlib
import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer


def benchmark(
    corpus: Annotated[str, typer.Argument(metavar="CORPUS", help="esl, ctb or meci.")],
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A local copy. Default: download one.")
    ] = None,
    method: Annotated[
        str, typer.Option(help="A method of `train`, or the baseline every-pair or lexical.")
    ] = "one-pass",
    split: Annotated[
        str,
        typer.Option(
            help="esl: topics (default), documents, pairs, third. ctb: documents (default), "
            "pairs. meci: official (default), development."
        ),
    ] = "",
    scope: Annotated[
        str, typer.Option(help="intra or all. Default: intra for ctb and for CF-ECI's methods.")
    ] = "",
    all_events: Annotated[
        bool, typer.Option("--all-events", help="Keep the event classes that esl papers drop.")
    ] = False,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME", help="Another Hugging Face encoder.")
    ] = None,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Any other setting.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: in benchmarks/results.")
    ] = None,
    state: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep folds and encoders here, for other runs to share."),
    ] = None,
) -> None:
    """Cross-validate a method. Run the same command again to resume a run that was killed."""
    from propter.errors import needs_extra
    from propter.progress import say

    with needs_extra("train"):
        from propter.benchmark.results import read_result
        from propter.benchmark.running import Benchmark
        from propter.benchmark.table import table_of

    settings = {"encoder": encoder} if encoder else {}
    settings |= dict(change.partition("=")[::2] for change in changes or ())
    run = Benchmark(corpus, method, split, scope, all_events, settings)
    variation = repr((scope, all_events, sorted(settings.items()))).encode()
    suffix = f"-{hashlib.sha256(variation).hexdigest()[:6]}" * bool(scope or all_events or settings)
    output = output or Path("benchmarks/results", f"{run.corpus}-{method}-{run.split}{suffix}.json")
    if output.exists():
        read_result(output)  # only an earlier result may be replaced
    scratch = output.with_name(f"{output.name}.checkpoint")
    result = run.run(data, state or scratch, shlex.join(["propter", *sys.argv[1:]]))
    result.save(output)
    if not state:
        shutil.rmtree(scratch)
    print(table_of(result))
    say(f"Wrote {output}")
