"""A real Dask scheduler and its workers, as processes on loopback."""

import json
import subprocess
import sys
import warnings
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from conftest import eventually
from distributed import Client
from distributed.versions import VersionMismatchWarning

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
_WHERE = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@contextmanager
def dask_cluster(folder, workers=2, preload=None, threads=1, python=sys.executable, env=None):
    def start(*args):
        command = [python, "-m", "dask", *map(str, args), *_WHERE]
        process = stack.enter_context(subprocess.Popen(command, env=env, **QUIET))
        stack.callback(process.kill)
        return process

    def add_worker(*more):
        args = "--scheduler-file", notice, "--nthreads", threads, "--local-directory", folder
        return start("worker", *args, "--no-nanny", *more)

    notice = folder / "scheduler.json"
    with ExitStack() as stack:
        scheduler = start("scheduler", "--port", 0, "--scheduler-file", notice)
        processes = [add_worker(*["--preload", preload] * bool(preload)) for _ in range(workers)]
        eventually(lambda: notice.exists() and notice.read_text().endswith("}"))
        address = json.loads(notice.read_text())["address"]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", VersionMismatchWarning)
            client = stack.enter_context(Client(address, set_as_default=False, timeout=5))
        if workers:
            client.wait_for_workers(workers, timeout=60)
        yield SimpleNamespace(
            address=address,
            client=client,
            workers=processes,
            scheduler=scheduler,
            add_worker=add_worker,
        )
