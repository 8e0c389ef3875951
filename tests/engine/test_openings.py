import json
import subprocess

import pytest
from conftest import shared_file
from hypothesis import given, settings
from hypothesis import strategies as st
from judge import brute_force, objectives, weighted_words

import reprieve
from reprieve import ReprieveError

TRAP = "abc abd aef egh"


@settings(max_examples=60)
@given(weighted_words(), objectives, st.integers(1, 3))
def test_every_opening_equals_brute_force(weights, objective, lives):
    ranking = reprieve.openings(weights, objective=objective, lives=lives)
    assert {opening.letter: (opening.cost, opening.proved) for opening in ranking} == {
        letter: (brute_force(weights, objective, lives, letter), True)
        for letter in set("".join(weights))
    }
    assert [opening.cost for opening in ranking] == sorted(opening.cost for opening in ranking)


@pytest.fixture(scope="module")
def yardstick(tmp_path_factory):
    program = tmp_path_factory.mktemp("yardstick") / "yardstick"
    source = shared_file("yardstick/yardstick.cpp")
    subprocess.run(["c++", "-O2", "-std=c++17", source, "-o", program], check=True)
    return program


@pytest.mark.parametrize(("length", "lives"), [(4, 2), (17, 0)])
@pytest.mark.slow
def test_openings_agree_with_the_yardstick(cli, yardstick, enable_path, length, lives):
    goal = ["--lives", lives] if lives else ["--objective", "misses"]
    (result,) = cli.json("openings", "--words", enable_path, "--length", length, *goal)["results"]
    assert len(result["letters"]) == 26
    for opening in result["letters"][::3]:
        command = [yardstick, enable_path, str(length), str(lives), opening["letter"]]
        assert (
            opening["cost"]
            == opening["lower"]
            == json.loads(subprocess.check_output(command))["cost"]
        )


def test_openings_from_a_position_include_letters_that_must_miss(cli, word_file):
    args = "openings", "--words", word_file(TRAP), "--board", "a__", "--missed", "g", "--lives", 3
    (result,) = cli.json(*args)["results"]
    costs = [(opening["letter"], opening["cost"]) for opening in result["letters"]]
    assert costs == [("b", 0), ("c", 1), ("d", 1), ("e", 1), ("f", 1), ("h", 2)]
    assert cli(*args).stdout.splitlines()[-1].split() == ["3", "h", "1", "33.33%", "2", "yes"]


def test_solve_from_a_position_after_a_forced_guess(cli, word_file, tmp_path):
    path = tmp_path / "out.json"
    position = "--board", "A--", "--missed", "G", "--first", "C", "--lives", 3
    (result,) = cli.json("solve", "--words", word_file(TRAP), *position, "--output", path)[
        "results"
    ]
    assert (result["words"], result["first"], result["cost"], result["proved"]) == (3, "c", 1, True)
    assert "after its forced first guess" in cli("verify", path, "--optimal").stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"first": "ab"}, "one letter"),
        ({"first": "1"}, "one letter"),
        ({"first": "a", "board": "a__"}, "already"),
        ({"board": "a__", "length": 4}, "length"),
        ({"missed": "ae"}, "no listed word fits"),
    ],
)
def test_a_bad_start_names_its_cause(options, cause):
    with pytest.raises(ReprieveError, match=cause):
        reprieve.solve(TRAP.split(), **options)
