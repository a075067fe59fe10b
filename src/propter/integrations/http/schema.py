"""The OpenAPI description of the bodies, made from the types that read and write them."""

import json
import re
from typing import Any

import msgspec

from propter.formats.jsonl import _Record

_ERRORS = {
    401: "The token is missing or wrong.",
    403: "There is no token, and the request is for another site.",
    413: "The body is too large.",
    422: "The body or a parameter is malformed.",
    503: "Too many requests are waiting. `Retry-After` gives the seconds to wait.",
}


class Error(msgspec.Struct):
    detail: str


_SCHEMAS = msgspec.json.schema_components(
    [_Record, Error], ref_template="#/components/schemas/{name}"
)
# The types are private in Python, but generated clients take their names from here.
(DOCUMENT, _ERROR), COMPONENTS = json.loads(
    re.sub(r'(?<=["/])_(?=[A-Z])', "", json.dumps(_SCHEMAS))
)
ONE_OR_MANY = {"oneOf": [DOCUMENT, {"type": "array", "items": DOCUMENT}]}


def operation(request: dict[str, Any], response: dict[str, Any] | None) -> dict[str, Any]:
    """A route's arguments for a body that it reads itself. `response` describes JSON."""
    example = {"id": "a1", "text": "The earthquake generated a tsunami."}
    body = {
        "required": True,
        "content": {"application/json": {"schema": request, "example": example}},
    }
    responses = {
        status: {"description": meaning, "content": _json(_ERROR)}
        for status, meaning in _ERRORS.items()
    }
    if response:
        responses[200] = {"description": "With events and links.", "content": _json(response)}
    return {"openapi_extra": {"requestBody": body}, "responses": responses}


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}
