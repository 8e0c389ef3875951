import pytest

from reprieve.base import machine
from reprieve.base.limits import Limits, read_size


@pytest.mark.parametrize(
    ("text", "size"), [("500M", 500 << 20), ("4G", 4 << 30), ("1.5 GiB", 3 << 29), ("64kb", 65536)]
)
def test_sizes(text, size):
    assert read_size(text) == size


@pytest.mark.parametrize(
    "files",
    [
        {"jobs/memory.max": "2147483648", "jobs/one/memory.max": "max", "cpu.max": "50000 100000"},
        {
            "memory/memory.limit_in_bytes": "2147483648",
            "cpu/cpu.cfs_quota_us": "100000",
            "cpu/cpu.cfs_period_us": "100000",
        },
    ],
    ids=["version 2", "version 1"],
)
def test_the_defaults_fit_a_container(tmp_path, monkeypatch, files):
    for name, text in (files | {"own": "0::/jobs/one"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    monkeypatch.setattr(machine, "_CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "_OWN_CGROUP", tmp_path / "own")
    limits = Limits()
    assert (machine.memory(), limits.threads) == (2 << 30, 1)
    assert 0 < limits.memory < 3 << 29
