"""The caches that tests use. This is a plugin, so that it reaches the docs' examples too."""

import fcntl
import os
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def cache_folder(request, tmp_path, monkeypatch):
    """Every test starts with an empty cache, and none touches the user's."""
    monkeypatch.setenv("REPRIEVE_CACHE_DIR", str(tmp_path / "cache"))
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("advising")
    return tmp_path / "cache/reprieve-results"


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """A folder in which English is prepared for advice. That is slow, so workers share it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "prepared"
    environment = os.environ | {"REPRIEVE_CACHE_DIR": str(folder)}
    command = [sys.executable, "-m", "reprieve", "advise", "c_t", "--quiet"]
    with open(folder.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run(command, env=environment, check=True, capture_output=True)
    return folder


@pytest.fixture
def advising(prepared, monkeypatch):
    """For tests of the advisor, which share one cache."""
    monkeypatch.setenv("REPRIEVE_CACHE_DIR", str(prepared))
