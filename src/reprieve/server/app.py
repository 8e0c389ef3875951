"""Puts the API and the page together."""

import json
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from reprieve.server.queues import Queues
from reprieve.server.routes import router
from reprieve.service.stores import GoneError
from reprieve.service.types import VERSION, ReprieveError, TooLargeError
from reprieve.service.workspace import Workspace

_PAGE = Path(__file__).parents[1] / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_STATUSES: dict[type, int] = {GoneError: 404, TooLargeError: 413}
# Written out, as FastAPI would give a model the media type of each route's own answer.
_ERROR = {"type": "object", "properties": {"error": {"type": "string"}}, "required": ["error"]}
_REFUSAL = {
    "description": "Bad input, or a limit was passed",
    "content": {"application/json": {"schema": {"title": "Refusal", **_ERROR}}},
}


def build(workspace: Workspace, queues: Queues) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from the internet.
    app = FastAPI(title="Reprieve", version=VERSION, docs_url=None, redoc_url=None)
    app.state.workspace, app.state.queues = workspace, queues
    app.include_router(router, prefix="/api", responses={"4XX": _REFUSAL})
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
    status, message, headers = _STATUSES.get(type(error), 400), str(error), None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        name = next(part for part in reversed(first["loc"]) if isinstance(part, str))
        message = f"{name}: {first['msg']}"
    body = json.dumps({"error": message}, ensure_ascii=False).encode(errors="replace")
    return Response(body, status, headers, "application/json")
