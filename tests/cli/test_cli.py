import os
import pty
import select
import shlex
import signal
import subprocess
import sys
import time
from unittest.mock import ANY

import pytest

import reprieve

TRAP = "ABC ABD AEF EGH"


def test_solve_as_json(cli, word_file):
    began = time.monotonic()
    answer = cli.json("solve", "--words", word_file(TRAP), "--lives", 1)
    (result,) = answer.pop("results")
    assert answer == {"objective": "wins", "lives": 1, "provenance": ANY}
    assert 0 < result.pop("seconds") < time.monotonic() - began
    del result["nodes"]
    assert result == {
        **{"length": 3, "words": 4, "weight": 4, "cost": 2, "lower": 2},
        **{"proved": True, "first": "e", "greedy": 3},
    }


def test_the_nodes_are_those_of_the_search(cli):
    (result,) = cli.json("solve", "--length", 3, "--threads", 1, "--no-cache")["results"]
    assert result["nodes"] == reprieve.solve(length=3, threads=1, cache=False).nodes > 1000


@pytest.mark.parametrize(
    ("objective", "row"),
    [
        ("wins", "3 4 e 2 50.00% 1 25.00% yes"),
        ("misses", "3 4 a 3 0.750 3 0.750 yes"),
        ("worst-case", "3 4 a 1 2 1 2 yes"),
    ],
)
def test_solve_as_a_table(cli, word_file, objective, row):
    path = word_file(f"{TRAP} at")
    done = cli("solve", "--words", path, "--lives", 1, "--objective", objective)
    heading, _, three, total = map(str.split, done.stdout.splitlines())
    assert (heading[0], three, total[:2]) == ("length", row.split(), ["all", "5"])


def test_an_unproved_row_shows_its_bound(cli):
    done = cli("solve", "--length", 6, "--lives", 9, "--time-limit", 0)
    assert "no: at most 10,742 wins" in done.stdout


@pytest.mark.parametrize(("text", "lengths"), [("2-4", [2, 3]), ("5,3", [3, 5]), ("2", [2])])
def test_lengths(cli, word_file, text, lengths):
    answer = cli.json("solve", "--words", word_file("at cat otter"), "--length", text)
    assert [result["length"] for result in answer["results"]] == lengths


def test_hint(cli, word_file):
    args = "hint", "A__", "--missed", "Z", "--lives", 2, "--words", word_file(TRAP)
    assert cli.json(*args) == {
        **{"board": "a__", "missed": "z", "lives_left": 1, "candidates": 3, "weight": 3},
        **{"letter": "b", "method": "exact", "cost": 2, "lower": 2, "proved": True},
        **{"chance": pytest.approx(1 / 3), "likeliest": ["abc", "abd", "aef"], "hidden": 0},
        "partial_fits": 0,
        "provenance": ANY,
    }
    assert "33.33% (proved best)" in cli(*args).stdout


def test_simulate(cli, word_file):
    args = "simulate", "--player", "greedy", "--lives", 1, "--words", word_file(TRAP)
    score = {"length": 3, "games": 4, "won": 1, "misses": 3, "most_misses": 1, "proved": None}
    score |= {"faults": 0, "faulted": [], "optimal": None, "greedy": None, "hidden": 0}
    score |= {"interval": pytest.approx([0.0456, 0.6994], abs=1e-4)}
    assert cli.json(*args) == {"player": "greedy", "results": [score], "provenance": ANY}
    assert cli(*args).stdout.split()[-7:] == ["3", "4", "1", "25.00%", "3", "0.750", "1"]


def test_skipped_entries_get_one_line(cli, word_file):
    done = cli("solve", "--words", word_file("cat r&b a.m."))
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)
    assert "2 (punctuation or a symbol" in done.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("solve --words no-such-file", "No such file"),
        ("solve --words .", "directory"),
        (f"solve --words {os.devnull}", "no words"),
        (f"solve --words {sys.executable}", "binary"),
        ("solve --length 50", "no words of length 50"),
        ("solve --length 8-2", "--length"),
        ("solve --lives 0", "lives"),
        ("solve --lives six", "--lives"),
        ("solve --threads 0", "threads"),
        ("solve --time-limit -1", "time limit"),
        ("solve --memory 5X", "memory"),
        ("solve --memory 1M", "less than"),
        ("hint a__ --missed a", "both revealed and missed"),
        ("hint cat", "game is over"),
        ("simulate --player nobody", "--player"),
        ("guess AB C", "length"),
        ("", "COMMAND"),
    ],
)
def test_bad_input_gets_one_line(cli, args, cause):
    assert cause in cli.refusal(*args.split())


def test_words_on_standard_input(command):
    def run(*args):
        return subprocess.check_output(command(*args), input="ED\r\nEG\r\nAD\r\n", text=True)

    assert run("guess") == run("guess", "ED", "EG", "AD") == "D\n"
    assert run("solve", "--words", "-").splitlines()[1].split()[:2] == ["2", "3"]
    assert run("--version") == f"reprieve {reprieve.__version__}\n"


@pytest.mark.parametrize("problem", ["--words {} --lives 8", "--length 5 --objective misses"])
def test_progress_shows_on_a_terminal_and_ctrl_c_stops_the_search(command, problem, hard_path):
    screen, terminal = pty.openpty()
    args = command("solve", "--no-cache", "--threads", 1, *problem.format(hard_path).split())
    with subprocess.Popen(args, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        try:
            shown = b""
            while shown.count(b"positions searched") < 4:
                assert select.select([screen], [], [], 60)[0], shown
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)


@pytest.mark.parametrize("module", ["argparse", "reprieve.system.errors", "reprieve.engine.job"])
@pytest.mark.parametrize("wrapped", [False, True])
def test_ctrl_c_during_start_up(module, wrapped):
    program = f"""
import signal, sys

class Interrupter:
    def __set_name__(self, *_):
        signal.raise_signal(signal.SIGINT)

    def find_spec(self, name, *_):
        if name == {module!r}:
            type("Class", (), {{"member": self}}) if {wrapped} else self.__set_name__()

sys.meta_path.insert(0, Interrupter())
import reprieve.__main__
"""
    args = [sys.executable, "-c", program, "hint", "c_t"]
    done = subprocess.run(args, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "reprieve: interrupted\n")


@pytest.mark.parametrize(
    ("statement", "layers"),
    [
        ("import reprieve", "system"),
        ("import reprieve.game.rules", "game system"),
        (
            "from reprieve.cli import main; main(['hint', 'c_t'])",
            "_core cli engine game guessers service strategy system words",
        ),
    ],
)
def test_only_the_layers_in_use_are_loaded(statement, layers):
    program = f"{statement}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name.split(".")[1] for name in loaded if "reprieve." in name} == set(layers.split())


def test_the_suggested_advice_is_for_the_same_game(cli, tmp_path):
    (words := tmp_path / "my words.csv").write_text("word,count,topic\nbär,3,wild\nbar,1,wild")
    asked = shlex.split(
        "--lives 9 --language de --category wild --no-weighted --missed z --given r"
    )
    last = cli("hint", "b_r", "--words", words, *asked).stdout.splitlines()[-1]
    program, *suggested = shlex.split(last.removeprefix("For any word:"))
    assert (program, suggested[:2]) == ("reprieve", ["advise", "b_r"])
    assert sorted(suggested[2:]) == sorted(["--words", str(words), *asked])
    assert "For any word" not in cli("hint", "b_r", "--language", "th").stdout
