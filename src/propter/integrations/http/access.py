"""Who may use the service."""

import secrets
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

_BEARER = HTTPBearer(auto_error=False, description="The token that `propter serve` was given.")


def is_loopback(host: str) -> bool:
    """Judged by the name alone, since what a name resolves to can change."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def guard(token: str | None) -> Callable[..., Awaitable[None]]:
    """A FastAPI dependency that refuses whoever may not use the model."""
    if not token:
        return _require_local_caller
    wanted = token.encode()

    async def require_token(
        given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
    ) -> None:
        if not given or not secrets.compare_digest(given.credentials.encode(), wanted):
            detail = "send the token in the header `Authorization: Bearer TOKEN`"
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})

    return require_token


async def _require_local_caller(request: Request) -> None:
    """Any web page can make its visitor's browser call 127.0.0.1; these headers give it away."""
    host = request.headers.get("host", "localhost")
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if not is_loopback(name) or request.headers.get("origin") not in (None, f"http://{host}"):
        raise HTTPException(403, "requests for other sites need a token: see `propter serve -h`")
