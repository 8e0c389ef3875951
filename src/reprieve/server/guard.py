"""Keeps out other sites and oversized requests, before any route sees them."""

import ipaddress
import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from reprieve.service import quotas

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_MOST_BYTES = {
    "/api/lists": quotas.UPLOAD_BYTES,
    "/api/results": quotas.UPLOAD_BYTES,
    "/api/strategies/saved": quotas.UPLOAD_BYTES,
    "/api/games": quotas.GAME_BYTES,
}


class Guard:
    """`names` are the hosts to answer for. With `any_address`, so is every IP address."""

    def __init__(self, app: ASGIApp, names: Collection[str], *, any_address: bool) -> None:
        self._app, self._any_address = app, any_address
        self._names = {"localhost", *(name.lower().strip("[]") for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, received = Headers(scope=scope), 0
        most = _MOST_BYTES.get(scope["path"], quotas.REQUEST_BYTES)

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                size = f"{most >> 20} MiB" if most >> 20 else f"{most >> 10} KiB"
                raise HTTPException(413, f"that is larger than the server's limit of {size}")
            return message

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if complaint := self._complaint(headers, scope["path"]):
            return await JSONResponse({"error": complaint}, 403)(scope, receive, guarded)
        return await self._app(scope, counted, guarded)

    def _complaint(self, headers: Headers, path: str) -> str | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return "this server does not go by that host name: see serve --allow-host"
        own = f"http://{host}", f"https://{host}"
        is_foreign = headers.get("origin", own[0]).lower() not in own
        site = headers.get("sec-fetch-site", "none")
        if is_foreign or (path.startswith("/api/") and site not in ("none", "same-origin")):
            return "requests from another origin are refused"
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but not an address."""
        parts = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", host)
        if not parts:
            return False
        try:
            return ipaddress.ip_address(parts[1] or parts[2]).is_loopback or self._any_address
        except ValueError:
            return parts[2] in self._names
