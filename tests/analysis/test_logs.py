"""Logs in the shapes that other programs keep, and what `grade` says of slips and of pairs."""

import csv
import math
import random

import pytest
from conftest import shared_file

import reprieve
from reprieve.system.confidence import paired_interval

WORDS = ["cat", "cot", "dog", "fox", "hen"]


def summary(grades):
    games = [(g.player, g.word, [one.letter for one in g.guesses], g.invalid) for g in grades.games]
    return games, grades.players, grades.comparisons, grades.skipped


@pytest.mark.parametrize("name", ["interleaved.csv", "prose.jsonl", "row-per-guess.tsv"])
def test_every_shape_of_log_gives_the_same_grades(name):
    plain = reprieve.grade(shared_file("logs/games.jsonl"))
    assert len(plain.games) == 6
    assert summary(reprieve.grade(shared_file(f"logs/{name}"))) == summary(plain)


def test_rows_of_single_guesses_may_come_in_any_order(tmp_path):
    games = {1: ("cat", ["o", "", "a", "cat"]), 2: ("cat", ["c", "a", "t"]), 3: ("fox", ["fox"])}
    rows = [
        (number, turn, word, guess)
        for number, (word, guesses) in games.items()
        for turn, guess in enumerate(guesses, 8)
    ]
    random.Random(1).shuffle(rows)
    with (path := tmp_path / "log.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("Game ID", "Turn", "Secret", "Guess"), *rows])
    found, expected = reprieve.grade(path, WORDS), reprieve.grade(games.values(), WORDS)
    assert sorted(summary(found)[0]) == sorted(summary(expected)[0])
    assert found.players[0].invalid_share == 1 / 8


def test_a_turn_that_comes_again_starts_another_game_of_the_word():
    rows = [{"word": "cat", "step": n, "letter": x} for n, x in enumerate("cat")]
    assert [game.result for game in reprieve.grade(rows * 2, WORDS).games] == ["won", "won"]


def test_players_whose_names_differ_in_case_keep_their_own_games():
    rows = [{"player": name, "word": "cat", "guess": x} for name in ("Ann", "ann") for x in "cat"]
    with pytest.warns(reprieve.ReprieveWarning, match="two players"):
        games = reprieve.grade(rows, WORDS).games
    assert [(game.player, game.result) for game in games] == [("Ann", "won"), ("ann", "won")]


def test_a_step_of_training_does_not_join_whole_games():
    rows = [{"word": "cat", "step": n, "guesses": "tac"} for n in range(3)]
    assert [len(game.guesses) for game in reprieve.grade(rows, WORDS).games] == [3, 3, 3]


@pytest.mark.parametrize(
    ("moves", "guesses", "invalid"),
    [
        (["I tried [O], so now **[ A ]**.", "It must be [CAT]!"], ["a", "cat"], 0),
        (["Hmm, no idea", "[12]", None, 7, "", "[too long]", "I go", "c."], ["c"], 7),
        ("[C] then [?] and [A]", ["c", "a"], 1),
        ("[c, a, t]", ["c", "a", "t"], 0),
        ("c,?,a", ["c", "a"], 1),
        ("c4a", ["c", "a"], 1),
        (["Sorry, I cannot"], [], 1),
    ],
)
def test_a_move_that_is_no_guess_is_counted(moves, guesses, invalid):
    assert summary(reprieve.grade([("cat", moves)], WORDS))[0] == [(None, "cat", guesses, invalid)]


def test_a_game_with_no_guess_gives_its_whole_chance_away():
    (player,) = reprieve.grade([("cat", ["?"])], WORDS, lives=1).players
    best = 1 - reprieve.solve(WORDS, lives=1).cost / len(WORDS)
    assert 0 < player.expected_wins == player.wins_given_away == pytest.approx(best)


def test_a_count_of_guesses_is_not_taken_for_invalid_moves():
    assert [row.line for row in reprieve.grade([("cat", "17")], WORDS).skipped] == [1]


def test_the_shares_of_slips():
    (player,) = reprieve.grade([("cat", [*"zzc", "pass me", *"cdat"])], WORDS).players
    shares = player.invalid_share, player.repeated_share, player.impossible_share
    assert (player.won, *shares) == (1, 1 / 8, 2 / 8, 2 / 8)


def test_players_are_compared_on_the_secrets_that_both_played():
    rows = [("cat", "cat", "a"), ("dog", "dog", "a"), ("hen", "hen", "a")]
    rows += [("cat", "z", "b"), ("cat", "cat", "b"), ("dog", "z", "b"), ("fox", "fox", "c")]
    (pair,) = reprieve.grade(rows, WORDS, lives=1).comparisons
    assert (pair.first, pair.second, pair.secrets, pair.won) == ("a", "b", 2, 0.75)
    assert pair.won_interval == paired_interval([0.5, 1])


def test_the_paired_interval_is_that_of_agresti_and_min():
    """Their formula for a table of pairs, with a half added to each cell."""
    more, fewer, count = 12.5, 5.5, 42
    half = 1.959964 * math.sqrt(more + fewer - (more - fewer) ** 2 / count) / count
    middle = (more - fewer) / count
    found = paired_interval([1] * 12 + [-1] * 5 + [0] * 23)
    assert found == pytest.approx((middle - half, middle + half))
