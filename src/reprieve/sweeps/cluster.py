"""The Dask cluster: reaching it, handing it work, and telling what went wrong with it."""

import logging
import queue
import signal
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from typing import Any

from distributed import Client, KilledWorker, LocalCluster
from distributed.versions import VersionMismatchWarning

import reprieve
from reprieve.base.errors import ReprieveError, quoted
from reprieve.sweeps import worker
from reprieve.words import WordList

WAIT_SECONDS = 20.0  # For the scheduler to answer, and for a worker to turn up.
_TICK_SECONDS = 0.5


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", VersionMismatchWarning)  # Of Dask's own dependencies.
            client = Client(address, timeout=WAIT_SECONDS / 2, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, AssertionError) as error:
        cause = "it does not answer" if isinstance(error, OSError) else str(error)[:120]
        raise ReprieveError(f"cannot reach a scheduler at {quoted(address)}: {cause}") from None
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close(timeout=2)


@contextmanager
def local(workers: int, memory: int) -> Iterator[Any]:
    """A process for each worker, so that one that dies takes no other with it."""
    with ExitStack() as stack:
        with _holding_ctrl_c():
            try:
                cluster = LocalCluster(
                    n_workers=workers,
                    threads_per_worker=1,
                    memory_limit=memory // workers,
                    host="127.0.0.1",
                    dashboard_address=None,
                    scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                    silence_logs=logging.CRITICAL,
                )
            except (OSError, RuntimeError) as error:
                raise ReprieveError(f"cannot start a local cluster: {error}") from None
            stack.enter_context(cluster)
            client = stack.enter_context(Client(cluster, set_as_default=False))
        yield client


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """It waits until the end. Threads and processes that start meanwhile never see one."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the block.
    held = []
    handler = signal.signal(signal.SIGINT, lambda *_: held.append(True))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
    if held:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except (OSError, CancelledError) as error:
        cause = str(error).partition("\n")[0][:120] or "it does not answer"
        raise ReprieveError(f"the connection to the cluster is lost: {cause}") from None


class Pool:
    """Dask places the work, and repeats that of a worker that dies."""

    def __init__(self, client: Any, words: WordList, name: str) -> None:
        """A run that was killed leaves its words on the workers, until one with its `name` ends."""
        if not isinstance(client, Client) or client.asynchronous:
            raise ReprieveError(f"the client must be a blocking Dask Client, not {quoted(client)}")
        self._client: Any = client
        self._words = worker.Words(f"reprieve-words-{name}", words)
        self._running: dict[Any, Callable[[Any], object]] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._staffed_at, self._counted_at = time.monotonic(), 0.0
        self.threads = 0

    def __enter__(self) -> "Pool":
        while not self._count_threads():
            time.sleep(_TICK_SECONDS)
        with _talking():
            self._check_versions()
            self._client.register_plugin(self._words, name=self._words.name)
        return self

    def __exit__(self, *_: object) -> None:
        client = self._client
        with suppress(Exception):  # The cluster may be what failed.
            for future in self._running:
                future.release()
            if client.status == "running":
                forget = client.scheduler.unregister_worker_plugin
                client.sync(forget, name=self._words.name, callback_timeout=2)

    @property
    def busy(self) -> int:
        return len(self._running)

    def submit(self, name: str, then: Callable[[Any], object], work: Any, *args: object) -> None:
        with _talking():
            self._require_connection()
            key = f"{name}-{uuid.uuid4().hex}"  # An earlier run's may still be winding down.
            future = self._client.submit(work, self._words.name, *args, key=key)
        self._running[future] = then
        future.add_done_callback(self._finished.put)

    def wait(self) -> None:
        """For one result, or for a moment."""
        if time.monotonic() > self._counted_at + _TICK_SECONDS:
            self._count_threads()
        try:
            future = self._finished.get(timeout=_TICK_SECONDS)
            with _talking():
                result = future.result(timeout=_TICK_SECONDS if future.status != "finished" else 60)
        except queue.Empty:
            return
        except KilledWorker:
            raise ReprieveError(
                "one piece outlived several workers: have they enough memory?"
            ) from None
        self._running.pop(future)(result)

    def _require_connection(self) -> None:
        if self._client.status != "running":
            raise OSError("the scheduler has gone")

    def _count_threads(self) -> int:
        with _talking():
            self._require_connection()
            self.threads = sum(self._client.nthreads(callback_timeout=WAIT_SECONDS).values())
        self._counted_at = time.monotonic()
        if self.threads:
            self._staffed_at = self._counted_at
        elif self._counted_at > self._staffed_at + WAIT_SECONDS:
            raise ReprieveError(
                f"the cluster has had no workers for {WAIT_SECONDS:.0f} s: run `dask worker`"
            )
        return self.threads

    def _check_versions(self) -> None:
        # Local, so that it travels whole to a worker with no Reprieve.
        def version() -> str | None:
            try:
                return str(__import__("reprieve").__version__)
            except ImportError:
                return None

        ours = reprieve.__version__
        found = self._client.run(version, on_error="ignore", callback_timeout=WAIT_SECONDS)
        for address, theirs in found.items():
            if theirs != ours:
                raise ReprieveError(worker.mismatch(address, theirs, ours))
        if not self._client.run_on_scheduler(version):
            raise ReprieveError("the scheduler has no Reprieve, and needs it to read the work")
