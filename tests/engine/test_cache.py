import json
import subprocess

import pytest

import reprieve
from reprieve.engine import cache

WORDS = list(reprieve.load_words().of_length(3))


@pytest.fixture(autouse=True)
def keep_even_quick_searches(monkeypatch):
    monkeypatch.setattr(cache, "LEAST_SECONDS", 0)


def is_searched(words=WORDS, **options):
    return reprieve.solve(words, **options).nodes > 0


def test_a_result_is_kept_whole():
    first, second = reprieve.solve(WORDS), reprieve.solve(WORDS)
    assert (first.nodes > 0, second.nodes) == (True, 0)
    assert (second.cost, second.lower, second.greedy) == (first.cost, first.lower, first.greedy)
    assert second.strategy.to_text() == first.strategy.to_text()


def test_other_words_weights_rules_or_versions_are_searched_anew(monkeypatch):
    assert is_searched()
    assert is_searched(WORDS[1:])
    assert is_searched(dict.fromkeys(WORDS, 2))
    assert is_searched(lives=5)
    assert is_searched(objective="misses")
    assert is_searched(first="e")
    assert not is_searched()
    monkeypatch.setattr(cache, "VERSION", 2)
    assert is_searched()


def test_no_cache_neither_reads_nor_writes(cli, cache_folder):
    assert is_searched(cache=False)
    assert not cache_folder.exists()
    assert is_searched()
    assert cli.json("solve", "--length", 3, "--no-cache")["results"][0]["nodes"] > 0
    assert cli.json("solve", "--length", 3)["results"][0]["nodes"] == 0


def test_an_unproved_result_is_not_kept():
    assert not reprieve.solve(WORDS, time_limit=0).proved
    assert reprieve.solve(WORDS).proved


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"493", b"492")]
)
def test_a_damaged_entry_is_rebuilt(cache_folder, damage):
    reprieve.solve(WORDS)
    (entry,) = cache_folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert is_searched()
    assert not is_searched()


def test_a_folder_that_cannot_be_written_only_costs_time(cache_folder):
    cache_folder.parent.write_text("a file where the folder should be")
    assert is_searched()
    assert is_searched()


def test_the_size_is_bounded(cache_folder, monkeypatch):
    monkeypatch.setattr("reprieve.system.cache_folder.MOST_BYTES", 3 * 4096)
    for lives in range(2, 7):
        reprieve.solve(WORDS, lives=lives)
    assert len(list(cache_folder.iterdir())) == 3


@pytest.mark.slow
def test_processes_may_share_it(command, cache_folder):
    args = command("solve", "--length", "4-5", "--json")
    processes = [subprocess.Popen(args, stdout=subprocess.PIPE) for _ in range(3)]
    outputs = [process.communicate()[0] for process in processes] + [subprocess.check_output(args)]
    for output in outputs:
        assert [result["cost"] for result in json.loads(output)["results"]] == [1589, 1756]
    assert json.loads(outputs[-1])["results"][1]["nodes"] == 0
    assert not list(cache_folder.glob(".*"))


def test_a_hint_keeps_its_whole_strategy():
    reprieve.hint("___", words=WORDS)
    kept, fresh = reprieve.solve(WORDS), reprieve.solve(WORDS, cache=False)
    assert (kept.nodes, kept.greedy) == (0, fresh.greedy)
    assert kept.strategy.to_text() == fresh.strategy.to_text()
