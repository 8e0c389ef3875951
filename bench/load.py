"""Hints from a server on loopback: alone, for 20 clients, and for 20 beside a long search."""

import json
import os
import random
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from bench.hints import positions
from bench.process import REPRIEVE
from bench.report import table
from reprieve.game.rules import Position

CLIENTS = 20
SECONDS = 20
_JSON = {"Content-Type": "application/json"}


def _ask(host: str, pool: list[Position], seed: int) -> list[float | None]:
    """One hint after another, with no pause. None for a failure."""
    waits: list[float | None] = []
    dice, end = random.Random(seed), time.monotonic() + SECONDS
    with closing(HTTPConnection(host)) as connection:
        while (began := time.monotonic()) < end:
            connection.request("POST", "/api/hint", json.dumps(dice.choice(pool)._asdict()), _JSON)
            response = connection.getresponse()
            response.read()
            waits.append(time.monotonic() - began if response.status == 200 else None)
    return waits


@contextmanager
def _long_search(host: str) -> Iterator[None]:
    with closing(HTTPConnection(host)) as connection:
        connection.request("POST", "/api/strategies", '{"lives": 10, "time_limit": 300}', _JSON)
        lines, stop = connection.getresponse(), threading.Event()
        next(line for line in lines if json.loads(line).get("progress", {}).get("length") == 5)
        with ThreadPoolExecutor(1) as reader:
            lasted = reader.submit(any, (stop.is_set() for _ in lines))
            try:
                yield
            finally:
                stop.set()
        if not lasted.result():
            raise SystemExit("the long search ended too soon")


def _resident(process: int) -> int:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) >> 10


def measure() -> str:
    # Without the cache or the book every hint is a search, so the slow openings are left out.
    pool = [position for position in positions() if len(position.guessed) >= 3]
    command, rows = [REPRIEVE, "serve", "--port", "0", "--no-cache"], []
    settings = os.environ | {"REPRIEVE_NO_BOOK": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as server:
        try:
            assert server.stdout
            host = urlsplit(server.stdout.readline().strip()).netloc
            runs = [(1, False), (CLIENTS, False), *[(CLIENTS, True)] * 3, (1, True), (1, False)]
            for clients, is_busy in runs:
                with _long_search(host) if is_busy else nullcontext():
                    with ThreadPoolExecutor(clients) as threads:
                        asked = [threads.submit(_ask, host, pool, n) for n in range(clients)]
                    memory = _resident(server.pid)
                time.sleep(1)
                waits = [wait for client in asked for wait in client.result()]
                good = [1000 * wait for wait in waits if wait is not None]
                marks = statistics.median(good), statistics.quantiles(good, n=20)[-1]
                rows.append(
                    [
                        *(clients, "yes" if is_busy else "no", len(waits), len(waits) - len(good)),
                        *(f"{mark:.0f}" for mark in marks),
                        *(memory, _resident(server.pid)),
                    ]
                )
        finally:
            server.terminate()
    headings = ["clients", "long search", "hints", "failed", "median, ms", "95th percentile, ms"]
    return table([*headings, "MiB at the end", "MiB afterwards"], rows)
