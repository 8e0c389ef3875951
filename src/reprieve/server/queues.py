"""Searches run on threads, in separate queues so that slow ones never hold up quick ones."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from fastapi import HTTPException, Request

from reprieve.service import quotas
from reprieve.service.types import Progress, Watcher
from reprieve.service.workspace import MAY_PREPARE, UnpreparedError

_Result = TypeVar("_Result")


class Preparer:
    """Prepares the advisor's languages, one at a time. A request waits for that on no thread."""

    def __init__(self, closing: threading.Event) -> None:
        self._closing, self._pool = closing, ThreadPoolExecutor(1)
        self._jobs: dict[object, asyncio.Future[object]] = {}

    def start(self, wanted: UnpreparedError) -> "asyncio.Future[object]":
        """It goes on if the future is cancelled, for the next request's sake."""
        if wanted.spelling not in self._jobs or self._jobs[wanted.spelling].done():
            job = asyncio.wrap_future(self._pool.submit(wanted.prepare, self._stop_if_closing))
            job.add_done_callback(asyncio.Future.exception)  # Its requests may all have left.
            self._jobs[wanted.spelling] = job
        return asyncio.shield(self._jobs[wanted.spelling])

    def _stop_if_closing(self, _: float) -> None:
        if self._closing.is_set():
            raise HTTPException(503, "the server is stopping")


class WorkQueue:
    """Threads for one kind of work, and a bounded line of requests that wait for them."""

    def __init__(
        self, what: str, running: int, waiting: int, closing: threading.Event, preparer: Preparer
    ) -> None:
        self._what, self._most, self._closing = what, running + waiting, closing
        self._pool = ThreadPoolExecutor(running, initializer=MAY_PREPARE.set, initargs=(False,))
        self._free, self._preparer = threading.Semaphore(self._most), preparer

    def start(self, work: Callable[[Watcher], _Result]) -> "asyncio.Future[_Result]":
        """Cancelling the future stops the work."""
        if not self._free.acquire(blocking=False):
            message = f"the server takes {self._most} {self._what} at a time: try again shortly"
            raise HTTPException(429, message, {"Retry-After": "1"})
        abandoned = threading.Event()

        def watcher(now: Progress) -> None:
            # Learning goes on after its client has left, for the next request's sake.
            if self._closing.is_set() or (abandoned.is_set() and now.stage != "learn"):
                raise HTTPException(503, "the server is stopping")

        def checked() -> _Result:
            watcher(Progress("search"))
            return work(watcher)

        future = self._pool.submit(checked)
        future.add_done_callback(lambda _: self._free.release())
        job = asyncio.wrap_future(future)
        job.add_done_callback(lambda _: abandoned.set())
        return job

    async def run(self, request: Request, work: Callable[[Watcher], _Result]) -> _Result:
        """Stops the work if the client leaves."""
        left = asyncio.ensure_future(_departure(request))
        try:
            while True:
                try:
                    return await _unless(left, self.start(work))
                except UnpreparedError as wanted:
                    await _unless(left, self._preparer.start(wanted))
        finally:
            left.cancel()


class Queues:
    def __init__(self) -> None:
        self.closing = closing = threading.Event()
        preparer = Preparer(closing)
        self.quick = WorkQueue("hints and moves", *quotas.HINTS, closing, preparer)
        self.slow = WorkQueue("analyses", *quotas.ANALYSES, closing, preparer)
        self.long = WorkQueue("long searches", *quotas.SOLVES, closing, preparer)


async def _unless(left: "asyncio.Future[None]", job: "asyncio.Future[_Result]") -> _Result:
    try:
        both: list[asyncio.Future[Any]] = [job, left]
        await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        if not job.done():
            raise HTTPException(499, "the client has left")
        return job.result()
    finally:
        job.cancel()


async def _departure(request: Request) -> None:
    with suppress(HTTPException):
        while (await request.receive())["type"] != "http.disconnect":
            pass
