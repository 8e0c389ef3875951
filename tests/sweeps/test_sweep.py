"""Sweeps, against a real scheduler and two worker processes on loopback."""

import csv
import errno
import json
import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from conftest import eventually, needs_module, running
from hypothesis import given
from hypothesis import strategies as st
from judge import brute_force, objectives, weighted_words

import reprieve
from reprieve import ReprieveError, ReprieveWarning
from reprieve.engine.bridge import Engine
from reprieve.engine.outcome import Solved
from reprieve.engine.results import solution_of
from reprieve.game.goal import Goal
from reprieve.sweeps.pieces import Done, SplitGame
from reprieve.system.limits import Limits
from reprieve.words.tasks import task_at, tasks_for

needs_module("distributed")
from clusters import QUIET, dask_cluster  # noqa: E402

from reprieve.sweeps import cluster  # noqa: E402

SMALL = ["abc", "abd", "aef", "egh", "a-b", "ab", "cd"]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("cluster")) as found:
        yield found


def figures(solution):
    return [getattr(solution, name) for name in ("cost", "lower", "greedy", "first", "words")]


def stamps(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("parts/*.json")}


def test_no_cache_solves_a_folder_again_and_keeps_the_better_result(shared, tmp_path, cli):
    args = "sweep", "--length", 3, "--output", tmp_path / "out", "--scheduler", shared.address
    (first,), before = cli.json(*args)["results"], stamps(tmp_path / "out")
    assert (cli.json(*args)["results"], stamps(tmp_path / "out")) == ([first], before)
    (again,) = cli.json(*args, "--no-cache", "--time-limit", 0)["results"]
    assert stamps(tmp_path / "out") != before
    assert (again["cost"], again["proved"]) == (first["cost"], True)


@given(weighted_words(), objectives, st.integers(1, 3), st.sampled_from(["", "", "a", "z"]))
def test_the_parts_of_a_split_game_join_into_the_best_strategy(weights, objective, lives, first):
    words = reprieve.load_words(weights)
    (task,) = tasks_for(words, Goal(objective, lives), first=first or None)
    game, limits = SplitGame("game", task), Limits(1)
    while pieces := list(filter(None, (game.next_piece() for _ in range(3)))):
        for piece in reversed(pieces):
            parts = [task_at(words, task.goal, at, piece.first) for at in piece.positions]
            outcomes = [
                Engine(one, limits).solve(60, one.first, None, piece.limit) for one in parts
            ]
            game.take(piece, Done(outcomes, 0, 60))
    joined = solution_of(Solved(task, game.result(60).outcomes[0], 0))
    assert joined.cost == joined.lower == brute_force(weights, objective, lives, first)
    local = reprieve.solve(weights, objective=objective, lives=lives, first=first or None)
    assert joined.greedy == local.greedy
    assert reprieve.verify(joined.strategy)


@pytest.mark.parametrize("split", ["never", "always"])
def test_the_costs_are_those_of_local_solves(shared, tmp_path, split):
    found = reprieve.sweep(
        "english",
        [2, 15],
        output=tmp_path,
        lives=[2, 3],
        objective=["wins", "misses", "worst-case"],
        client=shared.client,
        split=split,
    )
    assert len(found) == 12
    for one in found:
        local = reprieve.solve("english", one.length, objective=one.objective, lives=one.lives)
        assert figures(one)[:3] == figures(local)[:3]
        assert reprieve.verify(one.strategy)
    files = list(tmp_path.glob("strategies/*"))
    assert len(files) == 8
    assert all(map(reprieve.verify, files))
    assert any(".letter-" in name for name in stamps(tmp_path)) == (split == "always")
    plugins = shared.client.run(lambda dask_worker: list(dask_worker.plugins))
    assert "reprieve" not in str(plugins)


def test_the_command_writes_tables_and_a_plot(shared, cli, word_file, tmp_path):
    words, folder = word_file(" ".join(SMALL)), tmp_path / "new/study"
    args = "sweep", "--words", words, "--lives", "1-2", "--first", "a,é", "--output", folder
    results = cli.json(*args, "--scheduler", shared.address)["results"]
    assert len(results) == 8
    for row in results:
        local = reprieve.solve(SMALL, row["length"], lives=row["lives"], first=row["first"])
        assert (row["cost"], row["proved"]) == (local.cost, True)
    assert json.loads((folder / "results.json").read_text())["results"] == results
    with open(folder / "results.csv", encoding="utf-8") as table:
        assert [int(row["cost"]) for row in csv.DictReader(table)] == [r["cost"] for r in results]
    assert ">lives</text>" in (folder / "wins.svg").read_text()
    assert "win rate" in cli(*args, "--scheduler", "unused").stdout  # Nothing is left to solve.


@pytest.mark.parametrize("split", ["never", "always"])
def test_given_letters(shared, cli, tmp_path, split):
    args = "sweep", "--length", "2-3", "--lives", 2, "--given", "AEIOU", "--split", split
    args += "--output", tmp_path, "--objective", "wins,misses"
    results = cli.json(*args, "--scheduler", shared.address)["results"]
    for row in results:
        rules = {"lives": 2, "objective": row["objective"], "given": "aeiou"}
        local = reprieve.solve("english", row["length"], **rules)
        assert (row["cost"], row["words"], row["proved"]) == (local.cost, local.words, True)
    assert len(list(filter(reprieve.verify, tmp_path.glob("strategies/*")))) == 4
    assert cli.json(*args, "--scheduler", "unused")["results"] == results


def test_by_default_it_starts_a_local_cluster(command, tmp_path):
    args = command(
        "sweep", "--length", 4, "--threads", 2, "--output", tmp_path, "--json", "--quiet"
    )
    done = subprocess.run(args, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["results"][0]["cost"] == 1589
    assert len(stamps(tmp_path)) == 1  # Two workers are too few to gain by splitting.


@pytest.mark.slow
def test_a_hard_case_is_split_among_many_threads(tmp_path):
    with dask_cluster(tmp_path, 1, threads=4) as own:
        (found,) = reprieve.sweep("english", 4, output=tmp_path / "study", client=own.client)
    assert (found.cost, found.proved) == (1589, True)
    assert len(stamps(tmp_path / "study")) > 26


@pytest.mark.slow
def test_a_killed_client_goes_on_where_it_stopped(shared, tmp_path):
    args = "reprieve", "sweep", "--length", "3-4", "--split", "always", "--output", tmp_path
    with running(*args, "--scheduler", shared.address, **QUIET):
        eventually(lambda: len(stamps(tmp_path)) >= 10)
    before = stamps(tmp_path)
    assert not (tmp_path / "results.json").exists()
    found = reprieve.sweep("english", [3, 4], output=tmp_path, client=shared.client)
    assert list(map(figures, found)) == [figures(reprieve.solve("english", n)) for n in (3, 4)]
    assert before.items() < stamps(tmp_path).items()


@pytest.mark.slow
def test_a_killed_client_frees_the_workers(shared, tmp_path, hard_path):
    def executing():
        return sum(shared.client.run(lambda dask_worker: len(dask_worker.active_keys)).values())

    args = (
        "reprieve",
        "sweep",
        "--words",
        hard_path,
        "--length",
        8,
        "--lives",
        8,
        "--split",
        "never",
    )
    with running(*args, "--output", tmp_path, "--scheduler", shared.address, **QUIET):
        eventually(executing)
    eventually(lambda: not executing(), 30)  # Left alone, it would run for hours.


@pytest.mark.slow
def test_killed_workers(tmp_path, monkeypatch):
    def sweep(folder, victim):
        def kill(done, cases, busy):
            if done and busy:
                victim.kill()

        return reprieve.sweep(
            "english",
            [3, 4],
            output=tmp_path / folder,
            lives=[5, 6],
            client=own.address,
            progress=kill,
        )

    monkeypatch.setattr(cluster, "WAIT_SECONDS", 4)
    with dask_cluster(tmp_path) as own:
        for one in sweep("one", own.workers[0]):
            assert figures(one) == figures(reprieve.solve("english", one.length, lives=one.lives))
        assert own.workers[0].poll() is not None
        with pytest.raises(ReprieveError, match="no workers"):
            sweep("both", own.workers[1])
        assert stamps(tmp_path / "both")


@pytest.mark.slow
def test_a_scheduler_that_dies(tmp_path):
    with dask_cluster(tmp_path, 1) as own:
        own.client.close()
        args = "reprieve", "sweep", "--length", "4-7", "--output", tmp_path / "study", "--quiet"
        with running(*args, "--scheduler", own.address, stderr=subprocess.PIPE) as process:
            eventually(lambda: stamps(tmp_path / "study"))
            own.scheduler.kill()
            (complaint,) = process.communicate(timeout=60)[1].splitlines()
    assert (process.returncode, "connection to the cluster is lost" in complaint) == (2, True)


def test_a_worker_with_another_version(tmp_path):
    with (
        dask_cluster(tmp_path, 1, "import reprieve.system.version as v; v.VERSION = '9'") as own,
        pytest.raises(ReprieveError, match="has Reprieve 9, and this is version"),
    ):
        reprieve.sweep(SMALL, output=tmp_path / "study", client=own.client)


def test_an_unreachable_scheduler(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{unused.getsockname()[1]}", "nonsense://x"):
            assert "cannot reach" in cli.refusal(
                "sweep", "--scheduler", address, "--output", tmp_path
            )


def test_a_full_disk_keeps_what_was_finished(shared, tmp_path, monkeypatch):
    def fsync(_):
        if len(stamps(tmp_path)) == 2:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(ReprieveError, match="No space left"):
            reprieve.sweep(SMALL, output=tmp_path, lives=[1, 2], client=shared.client)
    before = stamps(tmp_path)
    assert len(reprieve.sweep(SMALL, output=tmp_path, lives=[1, 2], client=shared.client)) == 4
    assert (len(before), before.items() < stamps(tmp_path).items()) == (2, True)


def test_more_time_improves_what_was_not_proved(shared, tmp_path):
    def sweep(seconds):
        (found,) = reprieve.sweep(
            "english", 4, output=tmp_path, client=shared.client, time_limit=seconds
        )
        (strategy,) = tmp_path.glob("strategies/*")
        assert reprieve.verify(strategy).results[0].cost == found.cost
        return found.proved, stamps(tmp_path)

    proved, first = sweep(0)
    assert (proved, sweep(0)[1], sweep(None)[0]) == (False, first, True)


@pytest.fixture
def saved(tmp_path):
    return shutil.copytree(Path(__file__).parents[1] / "formats/sweep-1", tmp_path / "study")


def test_a_folder_of_version_1_needs_no_more_work(saved):
    found = reprieve.sweep(SMALL, output=saved, lives=1, client="unused")
    assert [(one.length, one.cost, one.proved) for one in found] == [(2, 1, True), (3, 2, True)]


def test_the_parts_of_version_1_are_used(shared, saved):
    (saved / "parts/wins_lives-1_length-3.json").unlink()
    before = stamps(saved)
    assert reprieve.sweep(SMALL, output=saved, lives=1, client=shared.client)[1].cost == 2
    assert before.items() < stamps(saved).items()
    assert len(stamps(saved)) == len(before) + 1


def tabled(folder):
    rows = json.loads((folder / "results.json").read_text())["results"]
    return {(row["lives"], row["length"]): row["cost"] for row in rows}


def test_a_folder_is_extended_and_keeps_what_it_has(shared, saved):
    before = stamps(saved)
    (found,) = reprieve.sweep(SMALL, 3, output=saved, lives=2, client=shared.client)
    assert (found.lives, found.length) == (2, 3)
    assert tabled(saved) == {(1, 2): 1, (1, 3): 2, (2, 3): reprieve.solve(SMALL, 3, lives=2).cost}
    assert before.items() < (before := stamps(saved)).items()
    reprieve.sweep(SMALL, 2, output=saved, lives=[2, 3], client=shared.client)
    assert list(tabled(saved)) == [(1, 2), (1, 3), (2, 2), (2, 3), (3, 2)]
    assert before.items() < stamps(saved).items()
    assert len(list(filter(reprieve.verify, saved.glob("strategies/*")))) == 5
    (saved / "parts/wins_lives-3_length-2.json").write_text("{}")
    with pytest.warns(ReprieveWarning, match="is left out"):
        assert len(reprieve.sweep(SMALL, output=saved, lives=1, client="unused")) == 2
    assert len(tabled(saved)) == 4


def test_a_damaged_part_is_solved_again(shared, saved):
    part = saved / "parts/wins_lives-1_length-3.json"
    part.write_text(part.read_text().replace('"cost": 2', '"cost": 1'))
    with pytest.warns(ReprieveWarning, match="damaged") as told:
        assert reprieve.sweep(SMALL, output=saved, lives=1, client=shared.client)[1].cost == 2
    assert len(told) == 1


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        (SMALL[1:], {}, "other words"),
        (dict.fromkeys(SMALL, 2), {}, "other words"),
        (SMALL, {"objective": "misses"}, "other rules"),
        (SMALL, {"first": "a"}, "other rules"),
        (SMALL, {"given": "a"}, "other rules"),
        (SMALL, {"given": "a", "first": "a"}, "'a' is given"),
        (SMALL, {"lives": []}, "needs an objective and a number of lives"),
        (SMALL, {"objective": "fun"}, "an objective must be"),
    ],
)
def test_another_sweep_is_never_mixed_in(saved, words, options, cause):
    with pytest.raises(ReprieveError, match=cause):
        reprieve.sweep(words, output=saved, **{"lives": 1} | options)


def test_a_folder_with_files_of_its_own_is_left_alone(tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(ReprieveError, match="choose another folder"):
        reprieve.sweep(SMALL, output=tmp_path)


def test_a_second_try_never_loses_the_first_ones_result(shared, tmp_path):
    def sweep(seconds, split):
        options = {"client": shared.client, "time_limit": seconds, "split": split}
        return reprieve.sweep("english", 5, output=tmp_path, **options)[0]

    first, second = sweep(0.05, "always"), sweep(0.051, "never")
    assert first.lower <= second.lower <= second.cost <= first.cost


def test_a_damaged_strategy_is_written_again(shared, saved):
    path = saved / "strategies/wins_lives-1_length-3.json.gz"
    path.write_bytes(path.read_bytes()[:-3])
    reprieve.sweep(SMALL, output=saved, lives=1, client=shared.client)
    assert reprieve.verify(path)


@pytest.mark.slow
def test_ctrl_c_in_a_terminal_is_quiet(tmp_path, hard_path):
    args = "reprieve", "sweep", "--words", hard_path, "--lives", 8, "--split", "never", "--quiet"
    options = {"stderr": subprocess.PIPE, "start_new_session": True}
    with running(*args, "--threads", 2, "--output", tmp_path, **options) as process:
        eventually(lambda: stamps(tmp_path))
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60)[1] == "reprieve: interrupted\n"
    assert process.returncode == 130
