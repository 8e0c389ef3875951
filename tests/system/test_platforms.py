"""What depends on the system: containers, mounts, kills, consoles, and what Windows lacks."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from shlex import quote

import pytest
from conftest import eventually, needs

import reprieve


@pytest.fixture
def with_mounts():
    """Runs a command after shell lines that mount things for it alone."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run(["sh", "-c", " ".join([*unshare, "true"])], capture_output=True).returncode:
        needs(Path("/absent"), "leave to make a mount namespace")

    def run(mounts, command):
        line = [*unshare, "sh", "-ec", f'{mounts}; exec "$@"', "sh", *command]
        return subprocess.run(line, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    "files",
    [
        {"jobs/memory.max": "2147483648", "jobs/one/memory.max": "max", "cpu.max": "50000 100000"},
        {"jobs/one/memory.high": "2147483648", "memory.max": "4294967296", "cpu.max": "1 1"},
        {
            "memory/memory.limit_in_bytes": "9223372036854771712",
            "memory/old/memory.limit_in_bytes": "2147483648",
            "cpu/cpu.cfs_quota_us": "-1",
            "cpu/cpu.cfs_period_us": "100000",
            "cpu/old/two/cpu.cfs_quota_us": "100000",
            "cpu/old/two/cpu.cfs_period_us": "100000",
        },
    ],
    ids=["version 2", "throttled", "version 1"],
)
def test_the_defaults_fit_a_container(with_mounts, tmp_path, files):
    own = "4:memory:/old/two\n2:cpu,cpuacct:/old/two\n0::/jobs/one"
    for name, text in (files | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    folder = quote(str(tmp_path))
    done = with_mounts(
        f"mount --bind {folder} /sys/fs/cgroup; mount --bind {folder}/own /proc/$$/cgroup",
        [
            sys.executable,
            "-c",
            "import reprieve; l = reprieve.Limits(); print(l.threads, l.memory)",
        ],
    )
    threads, memory = map(int, done.stdout.split())
    assert threads == 1
    assert 1 << 30 < memory < 3 << 29


def test_a_mounted_file_is_refused_before_the_work(with_mounts, command, hard_path, tmp_path):
    for name in ("host", "out"):
        (tmp_path / name).write_text(name)
    mount = f"cd {quote(str(tmp_path))}; mount --bind host out"
    done = with_mounts(mount, command("solve", "--words", hard_path, "--output", "out"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "mount its folder" in done.stderr
    assert (tmp_path / "host").read_text() == "host"


def test_the_temporary_file_of_a_killed_save_is_cleared_and_a_live_one_is_not(cli, tmp_path):
    script = (
        "import sys, reprieve.system.files as f\nwith f.replacing(sys.argv[1]): sys.stdin.read()"
    )
    (folder := tmp_path / "out").mkdir()
    (old := folder / f".reprieve-elsewhen-1-{'0' * 16}.draft").touch()
    os.utime(old, (0, 0))
    with subprocess.Popen([sys.executable, "-c", script, folder / "a"], stdin=-1) as saving:
        (temporary,) = eventually(lambda: set(folder.iterdir()) - {old})
        cli("solve", "--length", 2, "--output", folder / "b")
        assert set(folder.iterdir()) == {temporary, folder / "b"}
        saving.kill()
    cli("solve", "--length", 2, "--output", folder / "b")
    assert list(folder.iterdir()) == [folder / "b"]


AS_ON_WINDOWS = """
import os, signal, sys
sys.modules.update(dict.fromkeys(["resource", "fcntl", "termios", "pwd", "grp"]))
del signal.pthread_sigmask, os.sysconf, os.fchmod, os.killpg
rename = os.replace

def replace(source, target):
    if source in [os.path.realpath(entry) for entry in os.scandir("/proc/self/fd")]:
        raise PermissionError("the file is open")
    rename(source, target)

os.replace = replace
import reprieve
from reprieve.cli import main
assert reprieve.solve(length=3).proved
sys.exit(main(["solve", "--length", "3", "--memory", "200M", "--output", sys.argv[1]]))
"""


def test_it_solves_and_saves_without_what_windows_lacks(tmp_path):
    subprocess.run([sys.executable, "-c", AS_ON_WINDOWS, tmp_path / "three.json"], check=True)
    assert reprieve.verify(tmp_path / "three.json")


def test_a_board_gets_through_a_pipe_whatever_the_code_page(command, word_file):
    narrow = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    play = command("play", "--words", word_file("ёж"), "--lives", 1)
    done = subprocess.run(play, env=narrow, input="ж\nё\n".encode(), capture_output=True)
    assert "_ ж" in done.stdout.decode()
    assert "You won" in done.stdout.decode()
    chosen = narrow | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(play, env=chosen, input=b"x\n", capture_output=True)
    assert (done.returncode, rb"\u0451\u0436" in done.stdout) == (0, True)


def test_threads_may_find_equilibria_at_once():
    words = list(reprieve.load_words().of_length(3))[::12]

    def value(_):
        found = reprieve.equilibrium(words, lives=3, gap=0, threads=1, cache=False)
        return found.lower, found.upper

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(value, range(12))) == {value(0)}


@pytest.mark.parametrize(
    "arguments",
    [
        ["-m", "reprieve", "advise", "c_t"],
        ["-m", "reprieve", "hint", "zzq_____"],
        ["-c", "import reprieve; reprieve.advise('c_t')"],
    ],
)
def test_every_stage_heeds_a_container(with_mounts, tmp_path, arguments):
    (tmp_path / "memory.max").write_text(f"{150 << 20}\n")
    (tmp_path / "own").write_text("0::/\n")
    folder = quote(str(tmp_path))
    mounts = f"mount --bind {folder} /sys/fs/cgroup; mount --bind {folder}/own /proc/$$/cgroup"
    done = with_mounts(mounts, [sys.executable, *arguments])
    assert done.returncode
    assert re.search(r"machine or container is less than .* takes: .*\d+M", done.stderr)


def test_a_full_disk_is_mentioned_and_not_left_full(with_mounts, tmp_path):
    script = (
        "import os; from reprieve.system import cache_folder as c;"
        "c.write_folder('languages/it', {'a': bytes(40_000), 'b': bytes(99_000)}, 1 << 30);"
        "print(os.listdir(c.folder('languages/it')))"
    )
    (tmp_path / "cache").mkdir()
    mount = f"mount -t tmpfs -o size=64k none {quote(str(tmp_path / 'cache'))}"
    done = with_mounts(mount, [sys.executable, "-c", script])
    assert (done.returncode, done.stdout, "the disk is full" in done.stderr) == (0, "[]\n", True)
