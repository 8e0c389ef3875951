"""Reviews, and games in the terminal."""

import io
import random
import sys

import pytest
from hypothesis import given
from judge import brute_force, weighted_words

import reprieve
from reprieve import ReprieveError
from reprieve.service.games import SETTERS, new_game
from reprieve.service.request import Request

WORDS = "abc abd aef egh"


@given(weighted_words(most_words=14))
def test_the_chances_are_those_of_brute_force(weights):
    weights = {word: weight + 1 for word, weight in weights.items()}
    source, lives = random.Random(len(weights)), 3
    secret, guesses, left, expected = source.choice(list(weights)), "", dict(weights), []
    for letter in source.sample("abcdefgh", 8):
        if lives == 0 or set(guesses) >= set(secret):
            break
        costs = brute_force(left, "wins", lives), brute_force(left, "wins", lives, letter)
        expected += [1 - cost / sum(left.values()) for cost in costs]
        places = [own == letter for own in secret]
        left = {w: n for w, n in left.items() if [own == letter for own in w] == places}
        guesses, lives = guesses + letter, lives - (letter not in secret)
    found = reprieve.review(secret, guesses, weights, lives=3).guesses
    assert [n for one in found for n in (one.chance_before, one.chance_after)] == expected
    assert all(one.chance_before == one.chance_after for one in found if one.best == one.letter)


def test_it_finds_where_the_game_was_thrown_away(cli, word_file):
    args = "review", "ABD", "a,a,c", "--words", word_file(WORDS), "--lives", 1
    found = cli.json(*args)
    assert (found["result"], found["worst"]) == ("lost", 0)
    assert [
        [
            guess[name]
            for name in ("letter", "hit", "best", "chance_before", "chance_after", "verdict")
        ]
        for guess in found["guesses"]
    ] == [
        ["a", True, "e", 0.5, 0.25, "blunder"],
        ["a", True, "b", 1 - 2 / 3, 1 - 2 / 3, "repeat"],
        ["c", False, "b", 1 - 2 / 3, 1 - 2 / 3, "best"],
    ]
    assert "thrown away at guess 1: a in place of e" in cli(*args).stdout


def test_the_book_proves_a_stray_opening():
    (found,) = reprieve.review("example", "q", time_limit=5).guesses
    assert (found.proved, found.verdict) == (True, "inaccuracy")


def test_a_review_out_of_time_says_so(no_book):
    found = reprieve.review("jazzy", "q", time_limit=0, cache=False)
    assert not found.guesses[0].proved
    assert found.summary.endswith("That is not proved.")


@pytest.mark.parametrize(
    ("word", "guesses", "cause"),
    [
        ("x~z", "a", "must be written in letters"),
        (None, "a", "must be text"),
        ("abc", "a1", "not a letter"),
        ("abc", "a, b~c", "one letter or a whole word"),
    ],
)
def test_bad_reviews(word, guesses, cause):
    with pytest.raises(ReprieveError, match=cause):
        reprieve.review(word, guesses, WORDS.split(), lives=2)


@pytest.fixture
def play(cli, monkeypatch):
    def run(moves, *args):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(moves) + "\n"))
        done = cli("play", *args)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("setter", SETTERS)
def test_a_seed_repeats_a_game(play, setter):
    games = [
        play("eaiourstlncdpmhgbfywkvxzjq", "--setter", setter, "--seed", 3, "--length", 4)
        for _ in "12"
    ]
    assert games[0] == games[1]
    assert "The word was" in games[0]
    assert "verdict" in games[0]


def test_slips_cost_no_life(play, word_file):
    shown = play(["x", "x", "7", "", "c", "A", "t"], "--words", word_file("cat"), "--lives", 2)
    assert (shown.count("Try again"), shown.count("tried x already")) == (2, 1)
    assert "You won. The word was cat." in shown


@pytest.mark.parametrize(
    ("moves", "args"),
    [
        (["e", "Quit"], ["--seed", 1, "--length", 5]),
        (["quit", ""], ["--word", "quit"]),
        (["quit"], ["--think", "--listed"]),
        (["5", "no", "quit"], ["--think", "--listed"]),
    ],
)
def test_quit_leaves_a_game(play, moves, args):
    shown = play([*moves, "never read"], *args)
    assert shown.endswith("The game was left unfinished.\n")
    assert sys.stdin.read() == "never read\n"


def test_quit_can_still_be_guessed(play):
    assert "You won. The word was quit." in play(["quit", "y"], "--word", "quit")


def test_leaving_a_game(play):
    assert play("e", "--seed", 1).endswith("The game was left unfinished.\n")


def test_the_engine_guesses_and_a_slip_is_undone(play, word_file):
    moves = ["three", "3", "no", "undo", "9", "x__", "2", "2", "c a _", "3"]
    shown = play(moves, "--think", "--listed", "--words", word_file("cat"))
    assert "answer undo.\n  But for the answer about a: cat" in shown
    for complaint in ("places are from 1 to 3", "contradicts the board", "place 2 already has"):
        assert complaint in shown
    assert shown.endswith("Your word is cat.\n")


def test_a_slip_in_a_phrase_or_in_the_last_answer(play, word_file):
    words = "--think", "--listed", "--words", word_file("cat")
    assert play(["3 3", "2 6", "1 5", "3 7"], *words).count("No word that") == 0
    assert play(["3 3", "1 2"], *words).count("No word that") == 1
    assert play(["3", "1 2 3", "undo", "2", "1", "3"], *words).endswith("Your word is cat.\n")
    assert play(["3", "1 2 3", ""], *words).endswith("Your word is aaa.\n")


def test_the_advisor_guesses_with_a_clue(play, cli, advising):
    shown = play([], "--think", "--length", 6, "--clue", "countries")
    letter = reprieve.advise("______", clue="countries").letter
    assert (f"Where is {letter}?" in shown, letter != reprieve.hint("______").letter) == (
        True,
        True,
    )
    assert "for --think" in cli.refusal("play", "--clue", "animals")
    assert "no use with --listed" in cli.refusal("play", "--think", "--listed", "--clue", "cats")


def secrets(kind, words="english", length=5):
    words = reprieve.load_words(words)
    requests = (Request(words, length=length, seed=seed) for seed in range(60))
    return {new_game(request, kind)._secret for request in requests}


def test_fair_words_are_common_and_hard_ones_are_harder():
    weights = reprieve.load_words("everyday").of_length(5)
    fair, hard = secrets("fair"), secrets("hard")
    assert min(weights[word] for word in fair | hard) >= 150
    scores = [reprieve.simulate(length=5, secrets=words)[0] for words in (fair, hard)]
    assert scores[1].misses / scores[1].games > scores[0].misses / scores[0].games + 2
