"""The one way to run Python in other processes. Those of loky need no `__main__` guard."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from multiprocessing import current_process

from reprieve.system import machine
from reprieve.system.errors import ARGUMENT_FORM


@contextmanager
def worker_processes(
    count: int, start: Callable[[], object], **variables: str
) -> Iterator[Executor]:
    """Each calls `start` first, and has these variables in its environment.

    They end with the block, or with this process, and leave Ctrl-C to it.
    """
    from loky import ProcessPoolExecutor  # Only now, to keep start-up short.

    # The worker of a pool may start no process that could outlive it, and these cannot.
    current_process().daemon = False
    setup = start, ARGUMENT_FORM.get(), os.getpid()
    pool = ProcessPoolExecutor(count, initializer=_start, initargs=setup, env=variables)
    try:
        with machine.blocking_interrupts():  # The first piece of work starts the workers.
            pool.submit(int)
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _start(start: Callable[[], object], argument_form: str, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    ARGUMENT_FORM.set(argument_form)
    threading.Thread(target=_leave_with, args=[parent], daemon=True).start()
    start()


def _leave_with(parent: int) -> None:
    """A parent that is killed cannot end its workers."""
    first = os.getppid()  # It changes at once, even if nobody has yet waited for the parent.
    while os.getppid() == first and machine.is_running(parent):
        time.sleep(1)
    os._exit(1)
