"""Clusters with other software, and workers that are lost or paused at the worst moment."""

import os
import shutil
import subprocess
import sys
import time
from importlib import metadata
from pathlib import Path

import pytest
from conftest import eventually, needs, needs_module

import reprieve
from reprieve import ReprieveError

needs_module("distributed")
from clusters import dask_cluster  # noqa: E402
from distributed import get_worker  # noqa: E402

from reprieve.sweeps import cluster  # noqa: E402

SMALL = ["abc", "abd", "aef", "egh", "ab", "cd"]
# Dask and what it needs. All of these run without their native parts, or have them for any Python.
PORTABLE = (
    "click cloudpickle dask distributed fsspec jinja2 locket markupsafe msgpack packaging partd"
    " psutil pyyaml sortedcontainers tblib toolz tornado zict"
)


def another_python():
    """Of another minor version. pyenv's are not all on the path."""
    others = [f"3.{minor}" for minor in range(11, 16) if minor != sys.version_info.minor]
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    found = [path for name in others for path in pyenv.glob(f"versions/{name}.*/bin/python")]
    found += filter(None, (shutil.which(f"python{name}") for name in others))
    return needs(Path(found[0] if found else "/none"), "a second version of Python")


@pytest.mark.slow
def test_a_cluster_on_another_python_is_refused_and_lives(tmp_path):
    (site := tmp_path / "site").mkdir()
    for package in map(metadata.distribution, PORTABLE.split()):
        for name in {file.parts[0] for file in package.files} - {".."}:
            (site / name).symlink_to(package.locate_file(name))
    env = os.environ | {"PYTHONPATH": str(site), "PYTHONPYCACHEPREFIX": str(tmp_path / "compiled")}
    with dask_cluster(tmp_path, 1, python=another_python(), env=env) as own:
        with pytest.raises(ReprieveError, match=r"scheduler has Python 3\.\d+, and this is Python"):
            reprieve.sweep(SMALL, output=tmp_path / "study", client=own.address)
        assert len(own.client.get_versions()["workers"]) == 1


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("cluster"), 0) as found:
        yield found


@pytest.fixture
def add_worker(bare):
    """The workers leave with the test."""

    def add(*args, wait=True):
        processes.append(bare.add_worker(*args))
        if wait:
            eventually(lambda: len(bare.client.nthreads()) == len(processes))
        return processes[-1]

    processes = []
    yield add
    for process in processes:
        process.kill()
    eventually(lambda: not bare.client.nthreads())


def costs(bare, folder, **options):
    return [one.cost for one in reprieve.sweep(SMALL, output=folder, client=bare.client, **options)]


def test_another_dask_is_named(bare, add_worker, tmp_path, monkeypatch):
    (tmp_path / "dask-2024.8.0.dist-info").mkdir()
    (tmp_path / "dask-2024.8.0.dist-info/METADATA").write_text("Name: dask\nVersion: 2024.8.0\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    add_worker()
    with pytest.raises(ReprieveError, match=r"worker at \S+ has Dask 2024\.8\.0, and this is Dask"):
        costs(bare, tmp_path / "study")


@pytest.mark.slow
def test_a_worker_that_is_lost_with_a_finished_result(bare, add_worker, tmp_path):
    def lose_it(*_):
        if victim.poll() is None:
            eventually(lambda: any(bare.client.has_what().values()))
            victim.kill()
            victim.wait()
            eventually(lambda: not bare.client.nthreads())
            add_worker("--preload", "import time; time.sleep(1)", wait=False)

    never_sends = "import asyncio\ndef dask_setup(worker):\n"
    never_sends += "    worker.handlers['get_data'] = lambda **_: asyncio.sleep(600)"
    victim = add_worker("--preload", never_sends)
    assert costs(bare, tmp_path, lives=1, progress=lose_it) == [1, 2]


@pytest.mark.slow
def test_workers_that_are_paused_for_memory(bare, add_worker, tmp_path, monkeypatch):
    def occupy(signal, is_greedy):
        """It keeps the worker's one thread until the sweep's pieces wait behind it."""
        while not os.path.exists(signal):
            time.sleep(0.02)
        if is_greedy:
            get_worker().ballast = b"x" * (350 << 20)
        while is_greedy and get_worker().status.name != "paused":
            time.sleep(0.02)

    def occupy_with(address, is_greedy):
        where = {"workers": [address], "pure": False}
        return bare.client.submit(occupy, str(tmp_path / "go"), is_greedy, **where)

    def let_go(*_):
        if not (tmp_path / "go").exists():
            eventually(lambda: list(map(len, bare.client.processing().values())) == [2, 2])
            (tmp_path / "go").touch()
        assert time.monotonic() < deadline, "it has stalled"

    add_worker("--memory-limit", "400MiB", wait=False)
    add_worker("--memory-limit", "400MiB")
    first, second = bare.client.nthreads()
    tasks, deadline = [occupy_with(first, True), occupy_with(second, False)], time.monotonic() + 60
    assert costs(bare, tmp_path / "one", lives=1, progress=let_go) == [1, 2]
    bare.client.gather([*tasks, occupy_with(second, True)])
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 2)
    with pytest.raises(ReprieveError, match="every worker has been paused"):
        costs(bare, tmp_path / "both", progress=let_go)


@pytest.mark.slow
def test_a_local_cluster_where_signals_cannot_be_blocked(tmp_path):
    """As on Windows. `resource` and `fcntl` must stay, as psutil and locket need them here."""
    (tmp_path / "sitecustomize.py").write_text("import signal; del signal.pthread_sigmask")
    command = [sys.executable, "-m", "reprieve", "sweep", "--length", "2", "--threads", "1"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([*command, "--output", tmp_path / "study"], env=env, check=True)
    assert reprieve.verify(tmp_path / "study/strategies/wins_lives-6_length-2.json.gz")


def test_the_local_cluster_takes_no_work_from_a_stranger():
    from distributed import Client, Security

    from reprieve.sweeps import cluster

    with cluster.local(1, 1 << 30) as own:
        assert own.submit(abs, -1).result() == 1
        ((worker, about),) = own.scheduler_info()["workers"].items()
        assert worker.startswith("tls://")
        assert Path(about["local_directory"]).parents[1].stat().st_mode & 0o077 == 0
        address = own.scheduler.address
        for where, keys in (address.replace("tls", "tcp"), None), (address, Security.temporary()):
            with pytest.raises(OSError, match=r"(?i)connect|tls"):
                Client(where, security=keys, timeout=1, set_as_default=False)
