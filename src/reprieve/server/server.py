"""Listens, and says where."""

import ipaddress
import socket
import sys
import threading
import warnings
import webbrowser
from collections.abc import Sequence
from types import FrameType

import uvicorn

from reprieve.server.app import build
from reprieve.server.guard import Guard
from reprieve.server.queues import Queues
from reprieve.service.types import ReprieveError, quoted
from reprieve.service.workspace import IGNORED, Workspace


class _Server(uvicorn.Server):
    """Calls off the searches at Ctrl-C, so that their requests can end in good order."""

    def __init__(self, config: uvicorn.Config, closing: threading.Event) -> None:
        super().__init__(config)
        self._closing = closing

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._closing.set()
        super().handle_exit(sig, frame)


def run(
    workspace: Workspace, host: str, port: int, names: Sequence[str], *, open_browser: bool
) -> None:
    warnings.filterwarnings("ignore", f"(?s).*{IGNORED}")  # The answer says so.
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        shown = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
        url = f"http://{shown}:{port}/"
        queues = Queues()
        app = Guard(build(workspace, queues), [host, *names], any_address=not address.is_loopback)
        print(url, flush=True)
        reach = "this machine only" if address.is_loopback else "anyone who can reach this machine"
        print(f"reprieve: serving {reach}; Ctrl-C stops it", file=sys.stderr)
        if open_browser and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=10, ws="none")
        _Server(config, queues.closing).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise ReprieveError(f"cannot listen on {quoted(host)}, port {port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Connections inherit it.
    return listener
