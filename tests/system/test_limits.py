"""The limits on memory and on the size of input, kept by real processes."""

import gzip
import random
import re
import string
import subprocess
import sys

import pytest
from conftest import needs_module

import reprieve
from reprieve.system.limits import read_size


@pytest.mark.parametrize(
    ("text", "size"), [("500M", 500 << 20), ("4G", 4 << 30), ("1.5 GiB", 3 << 29), ("64kb", 65536)]
)
def test_sizes(text, size):
    assert read_size(text) == size


def measured(command):
    """The status, the message and the peak in MiB. A child of pytest would inherit its peak."""
    script = (
        "import resource, subprocess, sys;"
        "status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL);"
        "print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)"
    )
    done = subprocess.run([sys.executable, "-c", script, *command], capture_output=True, text=True)
    status, peak = map(int, done.stdout.split())
    return status, done.stderr, peak


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder, dice = tmp_path_factory.mktemp("large"), random.Random(0)
    words = ["".join(dice.choices(string.ascii_lowercase, k=8)) for _ in range(200_000)]
    (folder / "words.txt").write_text("\n".join(words))
    (folder / "words.txt.gz").write_bytes(gzip.compress(b"otter\n" * 20_000_000, 1))
    (folder / "clues.txt").write_text("\n".join(f"{word}: a long word" for word in words[:50_000]))
    reprieve.solve(words[:30_000], time_limit=0, cache=False).strategy.save(folder / "saved.json")
    return folder


@pytest.mark.parametrize(
    ("line", "too_little", "enough"),
    [
        ("hint zzq_____ --no-cache", 60, 260),
        ("hint ________ --words words.txt --time-limit 0.2", 60, 130),
        ("hint ________ --words clues.txt --time-limit 0", 55, 90),
        ("hint _____ --words words.txt.gz", 100, None),
        ("verify saved.json", 40, 65),
        ("solve --length 7-8 --given aeiou --time-limit 0", 42, 65),
        ("advise c_t --no-cache", 300, None),
        ("advise ___/___ --clue animals", 60, 170),
    ],
)
@pytest.mark.slow
def test_each_stage_keeps_to_the_cap_or_refuses(
    command, large, advising, monkeypatch, line, too_little, enough
):
    monkeypatch.chdir(large)
    status, message, peak = measured(command(*line.split(), "--memory", f"{too_little}M"))
    assert (status, peak <= too_little) == (2, True)
    assert "--memory is less than" in message
    if enough:
        status, message, peak = measured(command(*line.split(), "--memory", f"{enough}M"))
        assert (status, peak <= enough) == (0, True), message


@pytest.mark.parametrize(
    ("filling", "millions", "packed"),
    [(b"[],", 80, True), *((one, 4, False) for one in (b"{},", b"0,", b'"ab",', b'["a","","b"],'))],
)
def test_a_file_that_no_strategy_could_be_is_not_parsed(
    command, tmp_path, filling, millions, packed
):
    pack = gzip.compress if packed else bytes
    start = b'{"format": "reprieve-strategy", "version": 1, "plans": [' + filling * 1_000_000
    (tmp_path / "bomb").write_bytes(pack(start) + pack(filling * 1_000_000) * (millions - 1))
    status, message, peak = measured(command("verify", tmp_path / "bomb"))
    assert (status, peak < 100) == (2, True)
    assert "mostly empty lists, bare numbers or repeats" in message


def test_nor_is_such_a_file_in_a_sweeps_folder(command, tmp_path):
    needs_module("distributed")
    (tmp_path / "sweep.json").write_bytes(b"[" + b"[]," * 10_000_000 + b"[]]")
    status, message, peak = measured(command("sweep", "--length", 2, "--output", tmp_path))
    assert (status, peak < 250, "is damaged" in message) == (2, True, True)


def test_the_most_repetitive_strategy_still_opens(tmp_path):
    dice = random.Random(0)
    words = {"ё" * 50 + "".join(dice.choices("аб", k=14)): 10**6 for _ in range(20_000)}
    reprieve.solve(words, time_limit=0).strategy.save(saved := tmp_path / "saved.json.gz")
    assert len(gzip.decompress(saved.read_bytes())) > 2 << 20
    assert reprieve.verify(saved).results[0].words == len(words)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (["solve", "--length", "1-999999"], "goes past 10,000"),
        (["solve", "--length", "8-2"], "runs backwards"),
        (["solve", "--lives", "9" * 5000], "is too large"),
        (["hardest", "--top", "9" * 5000], "is too large"),
        (["solve", "--lives", "1e3"], "not a whole number"),
        (["solve", "\x1b[2J\n\a"], r"unrecognized arguments: \x1b[2J \x07"),
    ],
)
def test_a_bad_argument_names_its_cause(cli, line, cause):
    assert cause in (refusal := cli.refusal(*line))
    assert len(refusal) < 200


@pytest.mark.parametrize(
    "line",
    [
        "hint zzq_____ --words clues.txt --no-cache --time-limit 0",
        "hardest --words words.txt --time-limit 0",
        "verify saved.json",
        "solve --length 7-8 --given aeiou --time-limit 0",
        "advise ___/___ --clue animals",
    ],
)
def test_a_refusal_names_a_size_that_then_works(command, large, advising, monkeypatch, line):
    monkeypatch.chdir(large)
    status, message, _ = measured(command(*line.split(), "--memory", "10M"))
    (size,) = re.findall(r"(\d+)M", message)
    assert status == 2
    status, message, peak = measured(command(*line.split(), "--memory", f"{size}M"))
    assert (status, peak <= int(size)) == (0, True), message
