"""Puts the API and the page together."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import reprieve
from reprieve.server import games, hints, lists, strategies
from reprieve.server.state import State
from reprieve.strategy.document import to_json
from reprieve.system.errors import ReprieveError
from reprieve.system.files import TooLargeError

_PAGE = Path(__file__).parents[1] / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# Written out, as FastAPI would give a model the media type of each route's own answer.
_ERROR = {"type": "object", "properties": {"error": {"type": "string"}}, "required": ["error"]}
_REFUSAL = {
    "description": "Bad input, or a limit was passed",
    "content": {"application/json": {"schema": {"title": "Refusal", **_ERROR}}},
}


def build(state: State) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from the internet.
    app = FastAPI(title="Reprieve", version=reprieve.__version__, docs_url=None, redoc_url=None)
    app.state.reprieve = state
    for module in (lists, hints, games, strategies):
        app.include_router(module.router, prefix="/api", responses={"4XX": _REFUSAL})
    for kind in (ReprieveError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    for path in _PAGE.iterdir():
        if path.suffix in _TYPES:
            _add_file(app, path)
    return app


def _add_file(app: FastAPI, path: Path) -> None:
    """It is read now and has a route of its own, so that no request ever names a file."""
    body = path.read_bytes()

    async def send(_: Request) -> Response:
        return Response(body, media_type=_TYPES[path.suffix])

    app.add_route("/" if path.name == "index.html" else f"/{path.name}", send)


async def _refuse(_: Request, error: Exception) -> Response:
    status, message, headers = 413 if isinstance(error, TooLargeError) else 400, str(error), None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        name = next(part for part in reversed(first["loc"]) if isinstance(part, str))
        message = f"{name}: {first['msg']}"
    body = to_json({"error": message}).encode(errors="replace")
    return Response(body, status, headers, "application/json")
