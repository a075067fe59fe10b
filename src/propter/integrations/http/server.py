"""Listening on a port."""

import re
import socket

import uvicorn
from fastapi import FastAPI

from propter.errors import InputError
from propter.integrations.http.access import is_loopback
from propter.progress import say


def check_access(host: str, token: str | None) -> None:
    if token is not None and not re.fullmatch(r"[!-~]+", token):
        raise InputError("the token must be printable ASCII, with no spaces")
    if not token and not is_loopback(host):
        raise InputError(
            f"other machines could reach {host!r}, so it needs a token: "
            "set PROPTER_TOKEN, or pass --token"
        )


def run(app: FastAPI, host: str, port: int) -> None:
    """Serve until interrupted, then finish the requests in hand."""
    family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    with socket.create_server((host, port), family=family) as listener:
        # asyncio sets this only on sockets that it made; without it each answer waits 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        say(f"Serving on http://{shown}:{listener.getsockname()[1]}")
        # h11 bounds the size of headers; httptools, which uvicorn prefers if installed, does not.
        config = uvicorn.Config(app, http="h11", log_level="warning", access_log=False)
        uvicorn.Server(config).run([listener])
