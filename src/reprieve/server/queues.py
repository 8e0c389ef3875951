"""Searches run on threads, in separate lanes so that slow ones never hold up quick ones."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from fastapi import HTTPException, Request

from reprieve.game import Spelling
from reprieve.guessers.advisor import MAY_PREPARE, UnpreparedError

_Result = TypeVar("_Result")

Check = Callable[..., None]  # To be called often. It raises once the result is no longer wanted.


class Preparer:
    """Prepares the advisor's languages, one at a time. A request waits for that on no thread."""

    def __init__(self, closing: threading.Event) -> None:
        self._closing, self._pool = closing, ThreadPoolExecutor(1)
        self._jobs: dict[Spelling, asyncio.Future[object]] = {}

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


class Lane:
    def __init__(
        self, what: str, running: int, waiting: int, closing: threading.Event, preparer: Preparer
    ) -> None:
        self._what, self._most, self._closing = what, running + waiting, closing
        self._pool = ThreadPoolExecutor(running, initializer=MAY_PREPARE.set, initargs=(False,))
        self._free, self._preparer = threading.Semaphore(self._most), preparer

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
        left = asyncio.ensure_future(_departure(request))
        try:
            while True:
                try:
                    return await _unless(left, self.start(work))
                except UnpreparedError as wanted:
                    await _unless(left, self._preparer.start(wanted))
        finally:
            left.cancel()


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
