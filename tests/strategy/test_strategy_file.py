import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge import objectives, replayed_cost, weighted_words

import reprieve
from reprieve import ReprieveError, Strategy
from reprieve.system import files

FORMATS = Path(__file__).parents[1] / "formats"
WORDS = "at be do abc abd aef egh"


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "strategy.json"
    reprieve.solve(WORDS.split(), lives=2).strategy.save(path)
    return path


def edited(path, edit):
    document = json.loads(path.read_text())
    edit(document, document["plans"][-1])
    path.write_text(json.dumps(document))
    return path


@settings(max_examples=60)
@given(weighted_words(), objectives, st.integers(1, 4), st.sampled_from([None, "a", "z"]))
def test_a_strategy_comes_back_whole(tmp_path, weights, objective, lives, first):
    solution = reprieve.solve(weights, objective=objective, lives=lives, first=first)
    solution.strategy.save(tmp_path / "one.json.gz")
    loaded = Strategy.load(tmp_path / "one.json.gz")
    assert replayed_cost(weights, loaded.letter, objective, lives) == solution.cost
    assert reprieve.verify(loaded, optimal=True).results[0].cost == solution.cost
    loaded.save(tmp_path / "two.json.gz")
    assert (tmp_path / "one.json.gz").read_bytes() == (tmp_path / "two.json.gz").read_bytes()


def test_version_1_still_opens():
    strategy = Strategy.load(FORMATS / "strategy-1.json")
    assert strategy.letter("___") == "e"
    verdict = reprieve.verify(strategy, optimal=True)
    assert [(result.length, result.cost) for result in verdict.results] == [(2, 5), (3, 2)]


@pytest.mark.parametrize("name", ["out.json", "out.json.gz"])
def test_a_proved_run_gives_the_same_bytes(cli, tmp_path, name):
    files = set()
    for options in (["--threads", 1], ["--threads", 3, "--no-cache"], []):
        assert (
            cli("solve", "--length", "4,16", "--output", tmp_path / name, *options).returncode == 0
        )
        files.add((tmp_path / name).read_bytes())
    (data,) = files
    assert json.loads(gzip.decompress(data) if name.endswith(".gz") else data)["version"] == 2


@pytest.mark.parametrize("lengths", ["2-4,11-28", pytest.param("5-10", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_enable_round_trips_and_verifies(cli, tmp_path, enable_path, reference, lengths):
    path = tmp_path / "enable.json.gz"
    solved = cli.json("solve", "--words", enable_path, "--length", lengths, "--output", path)
    verdict = cli.json("verify", path)
    assert len(verdict["results"]) == len(solved["results"])
    for result in verdict["results"]:
        expected = reference["lengths"][str(result["length"])]
        assert (result["words"], result["cost"]) == (expected["words"], expected["lost"])


def test_verify_says_what_replay_does_not_show(cli, saved):
    assert "not that none is better" in cli("verify", saved).stdout
    assert "proved that none is better" in cli("verify", saved, "--optimal").stdout


def test_verify_needs_no_core(saved):
    program = (
        "import sys; sys.modules['reprieve._core'] = None; from reprieve.cli import main;"
        f" sys.exit(main(['verify', {str(saved)!r}]))"
    )
    assert "valid" in subprocess.check_output([sys.executable, "-c", program], text=True)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda _, plan: plan["moves"][0].__setitem__(2, "g"), "the guess 'g' at ___"),
        (lambda _, plan: plan["moves"].pop(1), "no move at a__"),
        (lambda _, plan: plan["moves"].clear(), "no move at ___"),
        (lambda _, plan: plan["moves"][1].__setitem__(2, "a"), "second time at a__"),
        (lambda _, plan: plan["moves"].append(["z__", "", "a"]), "no word reaches the move at z__"),
        (lambda _, plan: plan["moves"][-1].__setitem__(2, "eghgg"), "do not finish"),
        (lambda _, plan: plan.update(cost=1), "claimed is 1, and replay gives 0"),
        (lambda _, plan: plan.update(lower=1), "lower bound claimed"),
        (lambda _, plan: plan.update(first="e"), "not the forced one"),
    ],
)
def test_a_flaw_exits_1_and_says_where(cli, saved, edit, reason):
    done = cli("verify", edited(saved, edit), "--json")
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["valid"]) == (1, False)
    assert answer["reason"].startswith("length 3: ")
    assert reason in answer["reason"]


def test_a_cyclic_strategy_is_refused_by_whatever_walks_it(cli, saved):
    edited(saved, lambda _, plan: plan["moves"][1].__setitem__(2, "a"))
    for args in (["show"], ["show", "--format", "dot"], ["simulate", "--strategy"]):
        assert "second time" in cli.refusal(*args, saved)


def test_only_a_new_search_exposes_a_false_proof(tmp_path):
    path = tmp_path / "greedy.json"
    reprieve.solve("english", 3, time_limit=0).strategy.save(path)
    edited(path, lambda _, plan: plan.update(lower=plan["cost"]))
    assert reprieve.verify(path)
    assert (
        "517 is not optimal, as a new search reached 493"
        in reprieve.verify(path, optimal=True).reason
    )
    assert "not proved in time" in reprieve.verify(path, optimal=True, time_limit=0).reason


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data[:-20], "truncated"),
        (lambda data: gzip.compress(data)[:-20], "truncated"),
        (lambda data: b"", "not a Reprieve strategy"),
        (lambda data: b"\xff\xfe\x00", "not a Reprieve strategy"),
        (lambda data: b'{"words": []}', "not a Reprieve strategy"),
        (lambda data: b"[" * 1_000_000, "too deeply"),
        (lambda data: data.replace(b'"version": 2', b'"version": 3'), "version 3"),
        (lambda data: data.replace(b'"abd"', b'"abc"'), "not repeated"),
        (lambda data: data.replace(b'"abd"', b'"abdd"'), "fit"),
        (lambda data: data.replace(b'["a__", ""', b'["___", ""'), "two moves"),
        (
            lambda data: data.replace(b'["a__", ""', b'["a__", "' + b"z" * 500 + b'"'),
            "absurdly deep",
        ),
        (lambda data: gzip.compress(data + b" " * (1 << 20)), "limit of 1 MiB"),
    ],
)
def test_a_bad_file_is_refused(cli, saved, monkeypatch, change, cause):
    monkeypatch.setattr(files, "MAX_BYTES", 1 << 20)
    saved.write_bytes(change(saved.read_bytes()))
    assert cause in cli.refusal("verify", saved)


def test_any_value_in_any_place_is_used_or_refused(saved):
    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    document, outcomes = json.loads(saved.read_text()), set()
    for node, key in list(places(document)):
        original = node[key]
        for node[key] in (None, True, -1, 1 << 70, 0.5, "", "\ud800", "_", "zz", [], [[]], {}):
            saved.write_text(json.dumps(document))
            try:
                strategy = Strategy.load(saved)
                outcomes.add(reprieve.verify(strategy).valid)
                strategy.to_text()
            except ReprieveError:
                outcomes.add("refused")
        node[key] = original
    assert outcomes == {True, False, "refused"}


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_earlier_file(saved, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((ReprieveError, KeyboardInterrupt)):
        reprieve.solve(["cat"]).strategy.save(saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_nothing_is_saved_that_could_not_be_loaded(saved, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    with pytest.raises(ReprieveError, match="fewer lengths"):
        reprieve.solve(["cat"]).strategy.save(saved)


def test_saving_keeps_a_link_and_a_mode(saved):
    link = saved.with_name("link.json")
    link.symlink_to(saved)
    saved.chmod(0o600)
    reprieve.solve(["cat"]).strategy.save(link)
    assert (link.is_symlink(), saved.stat().st_mode & 0o777) == (True, 0o600)
    assert Strategy.load(saved).lengths == [3]


@pytest.mark.parametrize("target", ["missing/out.json", ".", "new/", "pipe", "words.txt"])
def test_a_bad_output_is_refused_before_the_search(cli, word_file, tmp_path, monkeypatch, target):
    monkeypatch.delattr("reprieve.engine.borrowing.Engine")
    os.mkfifo(tmp_path / "pipe")
    refusal = cli.refusal("solve", "--words", word_file(WORDS), "--output", f"{tmp_path}/{target}")
    assert "write" in refusal


def test_a_false_cost_is_not_shown(cli, saved):
    assert "claimed" in cli.refusal("show", edited(saved, lambda _, plan: plan.update(cost=3)))


def test_any_real_file_name_will_do(tmp_path):
    reprieve.solve(["cat"]).strategy.save(tmp_path / "a\u3000b.json")
    assert Strategy.load(tmp_path / "a\u3000b.json").lengths == [3]
    for name in ("", "a\0b", "\ud800", None):
        with pytest.raises(ReprieveError, match="name of a file"):
            Strategy.load(name)
