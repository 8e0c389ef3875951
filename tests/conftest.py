import importlib.util
import json
import os
import random
import signal
import string
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import reprieve
from reprieve.cli import main

SHARED = Path(__file__).resolve().parents[2] / "shared"

# A shell starts a job in the background with Ctrl-C ignored, which the commands would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Among parallel workers, each browser and each file's fixtures are started only once."""
    for item in items:
        browser = getattr(item, "callspec", None) and item.callspec.params.get("shared_tab")
        item.add_marker(pytest.mark.xdist_group(browser or item.path.name))
        if "[site-" in item.name and item.get_closest_marker("slow_on_site"):
            item.add_marker(pytest.mark.slow)
    # What the site lacks is not skipped there, as a skip means that something is not installed.
    items[:] = [
        one for one in items if not ("[site-" in one.name and one.get_closest_marker("server_only"))
    ]
    # The browsers' groups are the longest, and would leave a worker idle if they came last.
    items.sort(key=lambda item: item.path.parent.name != "page")


def needs(path, what):
    if not path.exists():
        pytest.fail(f"needs {what}") if os.environ.get("CI") else pytest.skip(f"needs {what}")
    return path


def shared_file(name):
    return needs(SHARED / name, f"../shared/{name}")


@pytest.fixture(scope="session")
def enable_path():
    return shared_file("words/enable1.txt")


@pytest.fixture(scope="session")
def enable(enable_path):
    return reprieve.load_words(enable_path)


@pytest.fixture(scope="session")
def reference():
    return json.loads(shared_file("reference/enable1.json").read_text())


@pytest.fixture(scope="session")
def hard_path(tmp_path_factory):
    """A list that no search finishes with 6 lives or more, but for its one word of two letters."""
    dice, path = random.Random(0), tmp_path_factory.mktemp("hard") / "hard.txt"
    words = {"".join(dice.choices(string.ascii_lowercase, k=8)) for _ in range(100_000)}
    path.write_text("\n".join(["at", *sorted(words)]))
    return path


@pytest.fixture
def no_book(monkeypatch):
    monkeypatch.setenv("REPRIEVE_NO_BOOK", "1")


class Cli:
    """Runs the command line in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *args):
        status = main([str(arg) for arg in args])
        return subprocess.CompletedProcess(args, status, *self._capsys.readouterr())

    def json(self, *args):
        done = self(*args, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def refusal(self, *args):
        done = self(*args)
        assert (done.returncode, done.stdout) == (2, "")
        (line,) = done.stderr.splitlines()
        return line


@pytest.fixture
def cli(capsys):
    return Cli(capsys)


@pytest.fixture
def command():
    """Starts the command line as a process of its own."""
    return lambda *args: [sys.executable, "-m", "reprieve", *map(str, args)]


@pytest.fixture
def word_file(tmp_path):
    def write(words):
        path = tmp_path / "words.txt"
        path.write_text("\n".join(words.split()), encoding="utf-8")
        return path

    return write


def needs_module(name):
    if importlib.util.find_spec(name) is None:
        message = f"needs {name}: run with `--group test`"
        pytest.fail(message) if os.environ.get("CI") else pytest.skip(
            message, allow_module_level=True
        )


@contextmanager
def running(*args, **options):
    """A process that is ended afterwards."""
    with subprocess.Popen([sys.executable, "-m", *map(str, args)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)
    return found


@pytest.fixture(scope="module")
def server(tmp_path_factory, prepared):
    with serving(tmp_path_factory.mktemp("server"), prepared) as address:
        yield address


@contextmanager
def serving(folder, prepared, port=0):
    """The address of `reprieve serve`, which must have nothing to complain of."""
    needs_module("fastapi")
    (folder / "reprieve-advisor").symlink_to(prepared / "reprieve-advisor")
    environment = os.environ | {"REPRIEVE_CACHE_DIR": str(folder)}
    with (
        open(folder / "log", "w") as log,
        running(
            "reprieve", "serve", "--port", port, stdout=subprocess.PIPE, stderr=log, env=environment
        ) as process,
    ):
        yield process.stdout.readline().strip()
    assert (folder / "log").read_text().splitlines()[1:] == []
