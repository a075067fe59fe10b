"""`propter serve`."""

from typing import Annotated

import typer

from propter.cli.options import Model, Threshold


def serve(
    host: Annotated[
        str, typer.Option(help="Any but a loopback address needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    token: Annotated[
        str | None, typer.Option(envvar="PROPTER_TOKEN", help="Require this bearer token.")
    ] = None,
    model: Model = None,
    threshold: Threshold = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Default: one for each core.")] = None,
    max_bytes: Annotated[int, typer.Option(min=1, help="The largest request body.")] = 5_000_000,
    queue: Annotated[
        int, typer.Option(min=0, help="How many short, medium or long requests may wait.")
    ] = 64,
) -> None:
    """Answer POST /extract over HTTP, with a page where you paste text."""
    from propter.errors import needs_extra
    from propter.loading import load

    with needs_extra("serve"):
        from propter.integrations.http.app import create_app
        from propter.integrations.http.server import check_access, run

    check_access(host, token)
    app = create_app(
        load(model),
        token=token,
        threshold=threshold,
        workers=workers,
        max_bytes=max_bytes,
        queue=queue,
    )
    run(app, host, port)
