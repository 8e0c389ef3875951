"""The Solver: its questions, its clock and its progress."""

import random
import string
from unittest import mock

import pytest
from hypothesis import given, settings
from judge import brute_force, weighted_words

import reprieve
from reprieve import Goal, Limits, ReprieveError, Solver
from reprieve.engine.bridge import Engine

WORDS = ["abc", "abd", "aef", "egh", "at", "be", "a-b"]


@pytest.fixture
def clock(monkeypatch):
    """Time passes only in searches, each of which takes all that it is given. It lists those."""
    given, solve = [], Engine.solve

    def take(engine, seconds, *args):
        given.append(round(seconds, 9))
        return solve(engine, 60, *args)

    monkeypatch.setattr(Engine, "solve", take)
    monkeypatch.setattr("reprieve.system.limits.time", mock.Mock(monotonic=lambda: sum(given)))
    return given


def test_each_length_comes_before_the_next_is_searched(clock):
    solutions = Solver(WORDS, Goal(lives=1), Limits(time_limit=6)).solutions()
    assert (next(solutions).length, len(clock)) == (2, 2)  # The easiest shape went first.
    three = next(solutions)
    assert (three.length, three.words, three.cost) == (3, 5, 2)
    assert [(one.board, one.first, one.cost) for one in three.shapes] == [
        ("___", "e", 2),
        ("_-_", "a", 0),
    ]


def test_the_time_limit_is_shared_within_a_question_and_starts_again_with_the_next(clock):
    solver = Solver(WORDS, limits=Limits(time_limit=6))
    list(solver.solutions())
    solver.hint("___")
    solver.letter_values("__")
    assert clock == [2, 2, 2, 6, 3, 1.5, 0.375, 0.375, 0.375, 0.375]


@settings(max_examples=40)
@given(weighted_words())
def test_every_letters_value_is_that_of_brute_force(weights):
    weights = {word: weight + 1 for word, weight in weights.items()}
    values = Solver(weights, Goal(lives=2)).letter_values("**")
    assert (values.to, {one.letter for one in values.letters}) == ("win", set("".join(weights)))
    for one in values.letters:
        cost = brute_force(weights, "wins", 2, one.letter)
        assert one.chance == one.most == 1 - cost / sum(weights.values())
    assert values.letters == sorted(values.letters, key=lambda one: -one.chance)


def test_values_where_no_listed_word_fits():
    values = Solver(WORDS).letter_values("z__")
    assert (values.to, values.letters[0].letter) == ("hit", reprieve.hint("z__", "", WORDS).letter)


_dice = random.Random(0)
HARD = list({"".join(_dice.choices(string.ascii_lowercase, k=6)) for _ in range(30_000)})
CALLS = {
    "hint": lambda **how: reprieve.hint("______", words=HARD, time_limit=None, **how),
    "hint by the model": lambda **how: reprieve.hint("zzzzz_", words=WORDS, **how),
    "openings": lambda **how: reprieve.openings(HARD, **how),
    "simulate": lambda **how: reprieve.simulate(length=6, player="greedy", **how),
    "hardest": lambda **how: reprieve.hardest(length=6, **how),
    "review": lambda **how: reprieve.review("garden", "e", **how),
    "verify": lambda **how: reprieve.verify(reprieve.solve(["garden"]).strategy, **how),
    "duel": lambda **how: reprieve.duel(reprieve.FairSetter(length=6), **how),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_progress_can_stop_any_function(call):
    def stop(length, nodes):
        raise TimeoutError(length)

    with pytest.raises(TimeoutError) as stopped:
        call(progress=stop)
    assert stopped.value.args == (6,)


def test_scores_arrive_as_they_are_known():
    events = []
    scores = reprieve.simulate(
        WORDS, on_score=events.append, progress=lambda n, _: events.append(n)
    )
    assert events.index(scores[0]) < events.index(3) < events.index(scores[1])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Solver(WORDS, "wins"), "goal must be a Goal"),
        (lambda: Solver(WORDS, limits=5), "limits must be a Limits"),
        (lambda: Solver(WORDS, learning=1), "learning must be a function"),
        (lambda: Solver(WORDS, Goal("misses")).letter_values("___"), "objective wins alone"),
        (lambda: Solver(WORDS).solutions(9), "no words of length 9"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ReprieveError, match=cause):
        call()
