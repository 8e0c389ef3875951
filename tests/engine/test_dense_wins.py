"""The dense tables for wins, against brute force and against the search."""

import math
import random
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge import brute_force, weighted_words
from test_engine import BUILDS, builds, random_words, run

import reprieve
from reprieve import _core
from reprieve.engine.bridge import Engine
from reprieve.game import Goal, Position
from reprieve.system.limits import Limits
from reprieve.words import task_at

# Without small sets the search takes every cost that it can from the tables.
NO_SMALL_SETS = _core.ALL_RULES & ~_core.Rule.SMALL_SETS
RULE_SETS = {
    "all": NO_SMALL_SETS,
    "no dominance": NO_SMALL_SETS & ~_core.Rule.DOMINANCE,
    "no miss line": NO_SMALL_SETS & ~_core.Rule.MISS_LINE,
    "in pieces": NO_SMALL_SETS & ~_core.Rule.WHOLE_GRAPH,
}
MANY_LETTERS = string.ascii_lowercase + "αβγδεζηθικλμνξοπρστυφχψ"
WEIGHTS = {
    "unit": (1, 1),
    "some zero": (0, 3),
    "three bytes": (1, 3000),
    "four bytes": (1, 9_000_000),
}


def dense(words, lives, **options):
    return run(words, "wins", lives, method="DENSE", **options)


def search(words, lives, **options):
    return run(words, "wins", lives, method="SEARCH", **options)


def answer(outcome):
    return outcome.cost, outcome.lower, outcome.letters


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@settings(max_examples=100, deadline=None)
@given(weighted_words(most_words=13, most_letters=22), st.integers(1, 5), st.integers(1, 3), builds)
def test_tables_equal_brute_force(rules, weights, lives, threads, build):
    outcome = dense(weights, lives, rules=rules, threads=threads, build=build)
    assert outcome.cost == outcome.lower == brute_force(weights, "wins", lives)
    assert outcome.letters == search(weights, lives).letters


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("lives", [1, 2, 4])
def test_tables_of_several_blocks_equal_brute_force(rules, lives):
    words = random_words(lives, 120, 3, "abcdefghijkl", (0, 9))
    lost = brute_force(words, "wins", lives)
    for build in BUILDS:
        outcome = dense(words, lives, rules=rules, build=build)
        assert outcome.cost == outcome.lower == lost > 0


@pytest.mark.parametrize("weights", WEIGHTS.values(), ids=WEIGHTS)
@pytest.mark.parametrize(
    ("length", "letters", "lives"), [(2, 13, 10), (3, 14, 7), (4, 18, 4), (6, 18, 2)]
)
def test_tables_equal_the_search_on_each_build(length, letters, lives, weights):
    words = random_words(length, 420, length, string.ascii_lowercase[:letters], weights)
    expected = search(words, lives)
    assert expected.cost > 0
    for build in BUILDS:
        outcome = dense(words, lives, build=build, threads=2)
        assert answer(outcome) == answer(expected), build
    assert dense(words, lives).nodes != expected.nodes


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("letters", [33, 48])
def test_wide_alphabets(build, letters):
    words = random_words(1, 400, 3, MANY_LETTERS[:letters])
    assert len(set("".join(words))) == letters
    outcome, expected = dense(words, 3, build=build), search(words, 3)
    assert answer(outcome) == answer(expected)
    assert outcome.nodes != expected.nodes


def test_a_wide_alphabet_equals_brute_force():
    words = dict.fromkeys([MANY_LETTERS[at : at + 3] for at in range(0, 36, 2)], 1)
    assert dense(words, 2, rules=NO_SMALL_SETS).cost == brute_force(words, "wins", 2) > 0


@pytest.mark.parametrize(
    "words",
    [
        random_words(1, 500, 3, MANY_LETTERS),
        random_words(1, 300, 3, "abcdefghijkl", (1, 2**31)),
    ],
    ids=["49 letters", "over 32 bits"],
)
def test_what_the_tables_cannot_hold_is_searched(words):
    outcome, expected = dense(words, 3), search(words, 3)
    assert (answer(outcome), outcome.nodes) == (answer(expected), expected.nodes)


def test_a_letter_of_every_word_may_split_the_list():
    stems = random_words(2, 150, 3, "abcdefghijklmn")
    words = dict.fromkeys([*(f"z{stem}" for stem in stems), *(f"{stem}z" for stem in stems)], 1)
    words |= {"azbc": 1, "azbd": 1, "abzc": 1}
    for lives in (1, 5):
        assert answer(dense(words, lives, rules=NO_SMALL_SETS)) == answer(search(words, lives))


@pytest.mark.parametrize("first", "aenz")
def test_a_forced_first_letter(first):
    words = random_words(3, 300, 3, "abcdefghijklmn")
    assert answer(dense(words, 6, first=first)) == answer(search(words, 6, first=first))


def test_any_memory_gives_the_same_answer():
    words = random_words(4, 500, 4, string.ascii_lowercase[:16])
    expected = search(words, 5)
    outcomes = [dense(words, 5, memory=int(1.5**step)) for step in range(22, 44)]
    assert {answer(outcome) for outcome in outcomes} == {answer(expected)}
    # The tables count a node for each set, and the search takes a different number.
    assert outcomes[-1].nodes == dense(words, 5).nodes != expected.nodes


def test_less_memory_takes_more_work_for_the_same_answer():
    words = reprieve.load_words().of_length(4)
    whole, without = dense(words, 6), _core.ALL_RULES & ~_core.Rule.PIECES
    outcomes = [dense(words, 6, memory=size << 20, threads=2) for size in (24, 16, 13)]
    outcomes.append(dense(words, 6, memory=16 << 20, threads=2, rules=without))
    assert {answer(outcome) for outcome in outcomes} == {answer(whole)}
    assert all(whole.nodes < outcome.nodes for outcome in outcomes)


@pytest.mark.parametrize("method", ["DENSE", "SEARCH"])
@pytest.mark.parametrize(("objective", "lives"), [("wins", 3), ("wins", 5), ("misses", 6)])
def test_every_letter_of_later_positions_equals_brute_force(method, objective, lives):
    """With dense tables these are looked up in those of the blank board."""
    weights = random_words(lives, 70, 3, "abcdefghij", (1, 5))
    words, goal = reprieve.load_words(weights), Goal(objective, lives)
    engine, source = (
        Engine(task_at(words, goal, Position("___")), Limits(2), method=method),
        random.Random(1),
    )
    for secret in source.sample(sorted(weights), 4):
        position = Position("___")
        for letter in source.sample("abcdefghij", 3):
            task = task_at(words, goal, position)
            costs, _ = engine.letter_costs(lambda: math.inf, task, None, float)
            for first in sorted(set("abcdefghij") - position.guessed)[::3]:
                left = goal.lives_left(position) if goal.has_lives else lives
                assert costs[first] == brute_force(task.weighted(), objective, left, first)
            position = position.reply(letter, secret)
            if "_" not in position.board or goal.is_lost(position):
                break


def test_kept_tables_answer_later_positions_with_no_search():
    words, goal = reprieve.load_words(), Goal()
    blank = task_at(words, goal, Position("____"))
    kept, alone = (Engine(blank, Limits(2), method=method) for method in ("AUTOMATIC", "SEARCH"))
    kept.letter_costs(lambda: math.inf, blank, None, float)
    for position in Position("_a__"), Position("____", "z"), Position("___s", "e"):
        task = task_at(words, goal, position)
        assert kept.solve(math.inf, later=task, wants_strategy=False).nodes < 50
        found = [one.letter_costs(lambda: math.inf, task, None, float) for one in (kept, alone)]
        assert found[0] == found[1]


def test_tables_spare_the_search_nearly_all_its_work():
    words = reprieve.load_words().of_length(3)
    outcome, expected = dense(words, 7), search(words, 7)
    assert answer(outcome) == answer(expected)
    assert outcome.nodes < expected.nodes / 3


def test_a_deadline_stops_the_tables_with_sound_bounds():
    words = reprieve.load_words().of_length(5)
    outcome = dense(words, 10, seconds=0.2, threads=2)
    assert outcome.lower < outcome.cost
