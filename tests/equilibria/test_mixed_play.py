"""Saved mixed strategies: checking, showing and playing them, on both sides."""

import json
import random
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import reprieve
from reprieve import CheatingSetter, EquilibriumSetter, MixedStrategy, RandomSetter, ReprieveError

SAVED = Path(__file__).parents[1] / "formats/equilibrium-1.json"


def test_a_file_of_version_1_opens_whole(cli, tmp_path):
    found = cli.json("verify", SAVED)
    assert found["results"] == [{"length": 4, "words": 9, "lower": 0.4, "upper": 0.4}]
    MixedStrategy.load(SAVED).save(tmp_path / "again.json")
    again = json.loads((tmp_path / "again.json").read_text())
    assert again.pop("provenance")["list_sha256"] is None
    assert again == json.loads(SAVED.read_text()) | {"version": 2}


def changed(tmp_path, change):
    document = json.loads(SAVED.read_text())
    change(document["games"][0])
    (tmp_path / "changed.json").write_text(json.dumps(document))
    return tmp_path / "changed.json"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda game: game["moves"][0][3].update(g=2), "lower bound claimed"),
        (lambda game: game["moves"].pop(), "lower bound claimed"),
        (lambda game: game["secrets"].update(agog=2), "upper bound claimed"),
        (lambda game: game.update(upper=0.39), "upper bound claimed"),
        (lambda game: game["moves"].append(["b___", "xy", 1, {"x": 1}]), "no word needs"),
    ],
)
def test_verify_finds_a_false_claim(cli, tmp_path, change, reason):
    done = cli("verify", changed(tmp_path, change), "--json")
    assert done.returncode == 1
    assert reason in json.loads(done.stdout)["reason"]


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game["moves"][0][3].update(z=1),
        lambda game: game["moves"][0][3].update(g=-1),
        lambda game: game["moves"][0][3].update(g=0.5),
        lambda game: game["moves"][0][3].clear(),
        lambda game: game["moves"].append(game["moves"][0]),
        lambda game: game["moves"].append(7),
        lambda game: game["secrets"].update(zzzz=1),
        lambda game: game["secrets"].clear(),
        lambda game: game.update(lower=float("nan")),
        lambda game: game.pop("words"),
    ],
)
def test_a_damaged_file_is_refused(cli, tmp_path, change):
    assert "is damaged" in cli.refusal("verify", changed(tmp_path, change))


def test_each_kind_of_file_is_named_where_the_other_is_needed(cli):
    fixed = SAVED.with_name("strategy-1.json")
    assert "holds a fixed strategy" in cli.refusal("hint", "___", "--strategy", fixed)
    assert "holds a mixed strategy" in cli.refusal("hardest", "--strategy", SAVED)


def test_show(cli):
    assert cli.json("show", SAVED)["probabilities"] == {"p": 0.4, "w": 0.4, "g": 0.2}
    assert "g 50%, m 50%" in cli("show", SAVED, "--board", "a_o_", "--missed", "p").stdout
    assert "40.0000% (proved)" in cli("show", SAVED).stdout
    assert "never reaches" in cli.refusal("show", SAVED, "--board", "a_o_", "--missed", "t")


def test_hints_are_drawn_by_the_odds(cli):
    strategy = MixedStrategy.load(SAVED)
    drawn = Counter(reprieve.hint("a_o_", strategy=strategy, seed=n).letter for n in range(1000))
    assert dict(drawn) == pytest.approx({"p": 400, "w": 400, "g": 200}, abs=50)
    found = cli.json("hint", "a_o_", "--strategy", SAVED, "--seed", 5)
    assert (found["method"], found["lives_left"], found["proved"]) == ("mixed", 2, False)
    assert found["letter"] == strategy.letter("a_o_", seed=5)
    assert "other words" in cli.refusal("hint", "a_o_", "--strategy", SAVED, "--words", "english")


def test_one_seed_for_a_whole_game_is_not_exploitable():
    strategy, won = MixedStrategy.load(SAVED), 0
    for seed in range(1500):
        game = EquilibriumSetter(strategy, seed=seed)
        while not game.over:
            game.guess(strategy.letter(game.board, game.missed, seed=seed))
        won += game.won
    assert won == pytest.approx(600, abs=60)


def test_simulate_repeats_with_a_seed(cli):
    strategy = MixedStrategy.load(SAVED)
    scores = [reprieve.simulate(strategy, secrets=["amok"], seed=n)[0] for n in range(500)]
    assert sum(score.won for score in scores) == pytest.approx(200, abs=35)
    runs = [cli.json("simulate", "--strategy", SAVED, "--seed", seed) for seed in (1, 1, 2, 3)]
    assert runs[0] == runs[1] != runs[2] or runs[0] == runs[1] != runs[3]
    assert runs[0]["results"][0]["games"] == 9
    assert "other rules" in cli.refusal("simulate", "--strategy", SAVED, "--lives", 6)


def test_a_game_against_an_honest_setter():
    game = RandomSetter({"co-op": 1, "never": 0}, lives=2)
    assert (game.board, game.word) == ("__-__", None)
    assert [game.guess(letter) for letter in "OxxO"] == [True, False, False, True]
    assert (game.board, game.missed, game.guesses, game.lives_left) == ("_o-o_", "x", "ox", 1)
    with pytest.raises(ReprieveError, match="one letter"):
        game.guess("cp")
    game.guess("z")
    assert (game.over, game.won, game.word) == (True, False, "co-op")
    with pytest.raises(ReprieveError, match="the game is over"):
        game.guess("c")


def test_a_seed_repeats_the_word():
    boards = [RandomSetter(seed=seed).board for seed in (1, 2, 3, 4, 1, 2, 3, 4)]
    assert boards[:4] == boards[4:]
    assert len(set(boards)) > 1


def split(words, letter):
    groups = {}
    for word in words:
        groups.setdefault(tuple(own == letter for own in word), []).append(word)
    return [(tuple(group), letter not in group[0]) for group in groups.values()]


@cache
def forced(words):
    splits = [groups for letter in set("".join(words)) if (groups := split(words, letter))[1:]]
    return min((max(miss + forced(part) for part, miss in parts) for parts in splits), default=0)


@pytest.mark.parametrize("seed", range(25))
def test_the_cheat_gives_the_answer_that_hurts_most(seed):
    source = random.Random(seed)
    words = tuple(sorted({"".join(source.choices("abcdefg", k=3)) for _ in range(25)}))
    game = CheatingSetter(words, lives=9, seed=seed, time_limit=None)
    for letter in source.sample("abcdefg", 7):
        if game.over:
            break
        groups = split(words, letter)
        worst = max(miss + forced(part) for part, miss in groups)
        hit = game.guess(letter)
        places = tuple(own == letter for own in game.board)
        words = tuple(word for word in words if tuple(own == letter for own in word) == places)
        assert (not hit) + forced(words) == worst
    assert (game.word,) == words
    assert game.exact


def test_the_cheat_says_when_time_ran_out():
    game = CheatingSetter("english", 5, lives=20, time_limit=0)
    assert (game.guess("e"), game.exact) == (False, False)
