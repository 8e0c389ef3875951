"""Searches run on threads, in separate lanes so that slow ones never hold up quick ones."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from fastapi import HTTPException, Request

_Result = TypeVar("_Result")

Check = Callable[..., None]  # To be called often. It raises once the result is no longer wanted.


class Lane:
    def __init__(self, what: str, running: int, waiting: int, closing: threading.Event) -> None:
        self._what, self._most, self._closing = what, running + waiting, closing
        self._pool = ThreadPoolExecutor(running)
        self._free = threading.Semaphore(self._most)

    def start(self, work: Callable[[Check], _Result]) -> "asyncio.Future[_Result]":
        """Cancelling the future stops the work."""
        if not self._free.acquire(blocking=False):
            message = f"the server takes {self._most} {self._what} at a time: try again shortly"
            raise HTTPException(429, message, {"Retry-After": "1"})
        abandoned = threading.Event()

        def check(*_: object) -> None:
            if abandoned.is_set() or self._closing.is_set():
                raise HTTPException(503, "the server is stopping")

        def checked() -> _Result:
            check()
            return work(check)

        future = self._pool.submit(checked)
        future.add_done_callback(lambda _: self._free.release())
        job = asyncio.wrap_future(future)
        job.add_done_callback(lambda _: abandoned.set())
        return job

    async def run(self, request: Request, work: Callable[[Check], _Result]) -> _Result:
        """Stops the work if the client leaves."""
        job, left = self.start(work), asyncio.ensure_future(_departure(request))
        try:
            both: list[asyncio.Future[Any]] = [job, left]
            await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
            if not job.done():
                raise HTTPException(499, "the client has left")
            return job.result()
        finally:
            job.cancel()
            left.cancel()


async def _departure(request: Request) -> None:
    with suppress(HTTPException):
        while (await request.receive())["type"] != "http.disconnect":
            pass
