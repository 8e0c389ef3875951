"""Handing work to a Dask cluster, and telling what went wrong with it."""

import asyncio
import queue
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from distributed import Client, KilledWorker

from reprieve.sweeps import cluster, versions, worker
from reprieve.system.errors import ReprieveError, quoted
from reprieve.words import WordList

_TICK_SECONDS = 0.5
_STALLED_SECONDS = 2.0  # Several heartbeats, which are what tells whether a worker is at work.


class _Submitted(NamedTuple):
    name: str
    then: Callable[[Any], object]
    call: tuple[Any, ...]
    task: Any  # Dask's future.


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except (OSError, CancelledError) as error:
        cause = str(error).partition("\n")[0][:120] or "it does not answer"
        raise ReprieveError(f"the connection to the cluster is lost: {cause}") from None


async def _result_of(task: Any) -> Any:
    return await task


class Pool:
    """Dask places the work, and repeats that of a worker that dies."""

    def __init__(self, client: Any, words: WordList, name: str) -> None:
        """A run that was killed leaves its words on the workers, until one with its `name` ends."""
        if not isinstance(client, Client) or client.asynchronous:
            raise ReprieveError(f"the client must be a blocking Dask Client, not {quoted(client)}")
        self._client: Any = client
        self._words = worker.Words(f"reprieve-words-{name}", words)
        self._running: dict[Future[Any], _Submitted] = {}
        self._fetched: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        self._staffed_at, self._counted_at = time.monotonic(), 0.0
        self._idle_since: dict[str, float] = {}  # Of the workers that are paused.
        self.threads = 0

    def __enter__(self) -> "Pool":
        while not self._count_threads():
            time.sleep(_TICK_SECONDS)
        with _talking():
            versions.require_same(self._client, cluster.WAIT_SECONDS)
            self._client.register_plugin(self._words, name=self._words.name)
        return self

    def __exit__(self, *_: object) -> None:
        client = self._client
        with suppress(Exception):  # The cluster may be what failed.
            for fetch in list(self._running):
                self._call_off(fetch)
            if client.status == "running":
                forget = client.scheduler.unregister_worker_plugin
                client.sync(forget, name=self._words.name, callback_timeout=2)

    @property
    def busy(self) -> int:
        return len(self._running)

    def submit(self, name: str, then: Callable[[Any], object], *call: Any) -> None:
        """`call` is a function, and its arguments after the name of the words."""
        with _talking(), cluster.holding_ctrl_c():
            self._require_connection()
            key = f"{name}-{uuid.uuid4().hex}"  # An earlier run's may still be winding down.
            task = self._client.submit(call[0], self._words.name, *call[1:], key=key)
        # On Dask's own loop, with no time limit: a result that is lost on the way is made again.
        fetch = asyncio.run_coroutine_threadsafe(_result_of(task), self._client.loop.asyncio_loop)
        self._running[fetch] = _Submitted(name, then, call, task)
        fetch.add_done_callback(self._fetched.put)

    def wait(self) -> None:
        """For one result, or for a moment."""
        if time.monotonic() > self._counted_at + _TICK_SECONDS:
            self._count_threads()
            self._move_stalled_work()
        try:
            if (fetch := self._fetched.get(timeout=_TICK_SECONDS)) not in self._running:
                return
            with _talking():
                result = fetch.result()
        except queue.Empty:
            return
        except KilledWorker:
            raise ReprieveError(
                "one piece outlived several workers: have they enough memory?"
            ) from None
        self._running.pop(fetch).then(result)

    def _call_off(self, fetch: Future[Any]) -> _Submitted:
        sent = self._running.pop(fetch)
        fetch.cancel()
        sent.task.release()
        return sent

    def _require_connection(self) -> None:
        if self._client.status != "running":
            raise OSError("the scheduler has gone")

    def _count_threads(self) -> int:
        """A worker that is paused for memory finishes what it has begun, but starts nothing."""
        with _talking():
            self._require_connection()
            ask = self._client.scheduler.identity
            workers = self._client.sync(ask, callback_timeout=cluster.WAIT_SECONDS)["workers"]
        now = self._counted_at = time.monotonic()
        threads = {address: _threads_of(one) for address, one in workers.items()}
        self.threads = sum(threads.values())
        idle = (address for address, count in threads.items() if not count)
        self._idle_since = {address: self._idle_since.get(address, now) for address in idle}
        if self.threads:
            self._staffed_at = now
        elif now > self._staffed_at + cluster.WAIT_SECONDS:
            seconds = f"for {cluster.WAIT_SECONDS:.0f} s"
            raise ReprieveError(
                f"every worker has been paused {seconds}, as it is short of memory: give each more"
                if workers
                else f"the cluster has had no workers {seconds}: run `dask worker`"
            )
        return self.threads

    def _move_stalled_work(self) -> None:
        """Dask would leave a piece that waits for a paused worker there for good."""
        before = self._counted_at - _STALLED_SECONDS
        if not (stalled := [at for at, since in self._idle_since.items() if since < before]):
            return
        with _talking():
            held = self._client.sync(self._client.processing, callback_timeout=cluster.WAIT_SECONDS)
        keys = {key for address in stalled for key in held.get(address, ())}
        for fetch in [fetch for fetch, sent in self._running.items() if sent.task.key in keys]:
            sent = self._call_off(fetch)
            self.submit(sent.name, sent.then, *sent.call)


def _threads_of(state: Any) -> int:
    if state["status"] == "paused":
        return int(state["metrics"].get("task_counts", {}).get("executing", 0))
    return int(state["nthreads"])
