"""The command behind `why` and `effects`."""

from collections.abc import Callable
from typing import Annotated, Literal

import typer

from propter.cli.graph_options import Evidence, Merging, Results, Threshold, Where, open_graph
from propter.cli.options import Json
from propter.graph.words import Merge


def question(name: Literal["why", "effects"], help: str) -> Callable[..., None]:
    def command(
        results: Results,
        term: Annotated[str, typer.Argument(metavar="TERM", help="An event, such as outage.")],
        depth: Annotated[
            int, typer.Option(metavar="N", min=1, help="Follow chains for this many steps.")
        ] = 1,
        top: Annotated[int, typer.Option(metavar="N", min=1, help="Answers to show.")] = 10,
        evidence: Evidence = 2,
        where: Where = None,
        merge: Merging = Merge.NORMAL,
        threshold: Threshold = 0.0,
        as_json: Json = False,
    ) -> None:
        import json
        from dataclasses import asdict

        from propter.cli.answers import show_answer

        graph = open_graph(results, where, merge, threshold)
        ask = graph.why if name == "why" else graph.effects
        answer = ask(term, depth=depth, top=top, evidence=evidence)
        if as_json:
            print(json.dumps(asdict(answer), indent=2))
        else:
            show_answer(answer, chains=depth > 1)

    command.__name__, command.__doc__ = name, help
    return command
