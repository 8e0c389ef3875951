"""The Dask cluster: reaching one, or starting one on this machine."""

import logging
import signal
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from tempfile import TemporaryDirectory
from typing import Any

import cryptography  # noqa: F401  Dask would miss it only once it makes the keys.
import dask
from distributed import Client, LocalCluster, Security
from distributed.versions import VersionMismatchWarning

from reprieve.system import machine
from reprieve.system.errors import ReprieveError, quoted

WAIT_SECONDS = 20.0  # For the scheduler to answer, and for a worker to turn up.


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
    """A process for each worker, so that one that dies takes no other with it.

    Dask runs any code that it is sent or finds in its scratch folder, and other users of the
    machine can reach loopback. So it has keys of its own, a private folder and no web pages.
    """
    with ExitStack() as stack:
        scratch = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        settings: dict[str, object] = {
            f"distributed.{part}.http.routes": [] for part in ("scheduler", "worker")
        }
        stack.enter_context(dask.config.set(settings | {"temporary-directory": scratch}))
        with holding_ctrl_c(), machine.blocking_interrupts():
            try:
                cluster = LocalCluster(
                    n_workers=workers,
                    threads_per_worker=1,
                    memory_limit=memory // workers,
                    host="127.0.0.1",
                    protocol="tls://",
                    security=Security.temporary(),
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
def holding_ctrl_c() -> Iterator[None]:
    """It waits until the end, as Dask complains of what an interrupt leaves half made."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held = []
    handler = signal.signal(signal.SIGINT, lambda *_: held.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if held:
        signal.raise_signal(signal.SIGINT)
