"""The routes."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi_offline import FastAPIOffline
from starlette.requests import ClientDisconnect

from propter import __version__
from propter.errors import InputError
from propter.extraction.extractor import Extractor
from propter.extraction.parallel import available_cores
from propter.integrations.http.access import guard
from propter.integrations.http.answers import as_arcs, as_json
from propter.integrations.http.lanes import Lanes
from propter.integrations.http.schema import COMPONENTS, DOCUMENT, ONE_OR_MANY, operation

_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; "
    "img-src data:; frame-ancestors 'none'"
)
_Threshold = Annotated[float, Query(ge=0, le=1, description="The lowest score of a link.")]
_Width = Annotated[int, Query(ge=20, le=300, description="Characters in a line.")]


def create_app(
    model: Extractor,
    *,
    token: str | None = None,
    threshold: float | None = None,
    workers: int | None = None,
    max_bytes: int = 5_000_000,
    queue: int = 64,
) -> FastAPI:
    """An ASGI application. Without `token`, it answers only requests addressed to this machine."""
    model.extract("Warming up.", threshold=threshold)  # also refuses a threshold out of range
    usual = model.config.threshold if threshold is None else threshold
    lanes = Lanes(workers or available_cores(), queue)
    router = APIRouter(dependencies=[Depends(guard(token))])

    async def answer(request: Request, job: Callable[[bytes, int], bytes]) -> bytes:
        body = await _read_body(request, max_bytes)
        return await lanes.for_size(len(body)).run(partial(job, body), request.receive)

    @router.post("/extract", operation_id="extract", **operation(ONE_OR_MANY, ONE_OR_MANY))
    async def extract(request: Request, threshold: _Threshold = usual) -> Response:
        """Find events and causal links in one document, or in an array of them."""
        content = await answer(request, partial(as_json, model, threshold))
        return Response(content, media_type="application/json")

    @router.post(
        "/arcs", operation_id="arcs", response_class=HTMLResponse, **operation(DOCUMENT, None)
    )
    async def arcs(
        request: Request, threshold: _Threshold = usual, width: _Width = 100
    ) -> Response:
        """The same for one document, drawn as an HTML fragment."""
        content = await answer(request, partial(as_arcs, model, threshold, width))
        return HTMLResponse(content, headers={"Content-Security-Policy": _POLICY})

    app: FastAPI = FastAPIOffline(title="propter", version=__version__, redoc_url=None)
    app.include_router(router)
    app.include_router(_public)
    app.add_exception_handler(InputError, _malformed)
    app.add_exception_handler(RequestValidationError, _malformed)
    app.openapi().setdefault("components", {}).setdefault("schemas", {}).update(COMPONENTS)
    return app


_public = APIRouter()


@_public.get("/health", operation_id="health")
async def health() -> dict[str, str]:
    """Answers at once, however many requests wait. It needs no token."""
    return {"status": "ok", "version": __version__}


@_public.get("/", include_in_schema=False)
async def page() -> Response:
    return _static("page.html", "text/html")


@_public.get("/page.js", include_in_schema=False)
async def script() -> Response:
    return _static("page.js", "text/javascript")


def _static(name: str, media_type: str) -> Response:
    content = (files(__package__) / name).read_bytes()
    return Response(content, headers={"Content-Security-Policy": _POLICY}, media_type=media_type)


async def _read_body(request: Request, limit: int) -> bytes:
    too_large = f"the body is over the limit of {limit:,} bytes"
    if int(request.headers.get("content-length", 0)) > limit:
        raise HTTPException(413, too_large)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise HTTPException(413, too_large)
    except ClientDisconnect as error:
        raise HTTPException(408, "the client hung up") from error
    return bytes(body)


async def _malformed(request: Request, error: Exception) -> Response:
    detail = str(error)
    if isinstance(error, RequestValidationError):
        detail = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
    return JSONResponse({"detail": detail.encode("utf-8", "backslashreplace").decode()}, 422)
