"""The dense tables for misses and the worst case, from exact ones down to the coarsest."""

import random
import string
from functools import cache

import pytest
from judge import brute_force
from test_engine import BUILDS, check_runs_cut_short, random_words, run, solver

from reprieve import _core
from reprieve.engine import bridge

OBJECTIVES = ["misses", "worst-case"]
WEIGHTS = {
    "unit": (1, 1),
    "some zero": (0, 3),
    "capped at 16 bits": (5000, 5400),
    "32 bits": (1, 10**6),
    "scaled": (1, 10**12),
}
# With the small sets left to the tables too, every value read comes from them.
RULES = _core.ALL_RULES & ~_core.Rule.SMALL_SETS
ROOMY = 1 << 30
# From too little for any tables to enough for exact ones, beside the search's first table.
CAPS = [64 * 1024 + round(8000 * 1.7**step) for step in range(9)]


@pytest.fixture
def solve(monkeypatch):
    """Runs the tables with `room` bytes for the core, whatever the words and threads take."""

    def solve(words, objective, room=ROOMY, threads=1, rules=RULES, **options):
        monkeypatch.setattr(bridge, "_share_memory", lambda *_: (threads, room))
        return run(words, objective, 1, rules=rules, **{"method": "DENSE"} | options)

    return solve


def even_words(seed, count, length, letters, weights=(1, 1)):
    """No letter is rare in these, which makes the floors as poor as they get."""
    source = random.Random(seed)
    words = {"".join(source.choices(letters, k=length)) for _ in range(count)}
    return {word: source.randint(*weights) for word in sorted(words)}


@cache
def judged(objective, weights):
    words = even_words(3, 12, 4, string.ascii_lowercase, WEIGHTS[weights])
    return words, brute_force(words, objective, 1)


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize(
    ("objective", "weights"), [("worst-case", "unit"), *(("misses", name) for name in WEIGHTS)]
)
def test_every_cap_on_memory_equals_brute_force(solve, objective, weights, build):
    words, cost = judged(objective, weights)
    letters = solve(words, objective, method="SEARCH").letters
    efforts = set()
    for room in [*CAPS, ROOMY]:
        outcome = solve(words, objective, room, build=build)
        assert (outcome.cost, outcome.lower, outcome.letters) == (cost, cost, letters), room
        efforts.add(outcome.nodes)
    assert len(efforts) >= 3, "the caps did not lead to different tables"


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("rule", _core.Rule, ids=lambda rule: rule.name)
def test_coarse_tables_equal_brute_force_without_each_rule(solve, objective, rule):
    words = even_words(5, 10, 3, string.ascii_lowercase[:20])
    cost = brute_force(words, objective, 1)
    for room in CAPS:
        outcome = solve(words, objective, room, rules=_core.ALL_RULES & ~rule)
        assert outcome.cost == outcome.lower == cost, room


@pytest.mark.parametrize("rule", ["TABLE", "DOMINANCE", "MISS_LINE", "FREE_GUESS", "SHARED_LIMIT"])
def test_the_search_under_the_tables_honours_the_switches(solve, rule):
    words = random_words(2, 200, 3, string.ascii_lowercase[:20])
    with_rule = solve(words, "misses", 260_000)
    without = solve(words, "misses", 260_000, rules=RULES & ~_core.Rule[rule])
    assert (without.cost, without.letters) == (with_rule.cost, with_rule.letters)
    assert without.nodes != with_rule.nodes


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_forced_first_guess_equals_brute_force(solve, objective):
    words, _ = judged(objective, "unit")
    cost = brute_force(words, objective, 1, "m")
    for room in CAPS:
        outcome = solve(words, objective, room, threads=3, first="m")
        assert outcome.cost == outcome.lower == cost, room


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize(("length", "letters"), [(4, 22), (6, 31), (5, 42), (8, 12)])
def test_wide_alphabets_and_long_words_equal_the_search(solve, length, letters, objective, build):
    words = random_words(length, 40, length, [chr(0x4E00 + number) for number in range(letters)])
    search = solve(words, objective, method="SEARCH")
    for room in (1 << 20, ROOMY):
        dense = solve(words, objective, room, threads=2, build=build)
        assert (dense.cost, dense.lower) == (search.cost, search.cost)
        assert dense.letters == search.letters


def test_tables_that_prove_too_coarse_are_filled_again(solve):
    words = even_words(1, 110, 2, string.ascii_lowercase[:25])
    # Without floors from merged letters, only tables that are finer than the first can finish.
    refilled = solve(words, "misses", rules=RULES & ~_core.Rule.FREE_GUESS)
    plain = solve(words, "misses")
    assert (refilled.cost, refilled.lower) == (plain.cost, plain.cost)
    assert refilled.letters == plain.letters
    assert refilled.nodes > plain.nodes


@pytest.mark.parametrize(("length", "memory", "optimum"), [(3, "60M", 7263), (4, "150M", 23754)])
def test_enable_is_proved_in_little_memory(enable, length, memory, optimum):
    outcome = run(enable.of_length(length), "misses", 1, threads=2, memory=memory)
    assert outcome.cost == outcome.lower == optimum


def test_tables_cut_short_leave_true_bounds_and_are_filled_later(enable):
    solve = solver(enable.of_length(3), "misses", 1, threads=2, method="DENSE")
    check_runs_cut_short(solve, 7263)
    # Some of these limits fall while the tables are half filled. The search alone would not finish.
    for step in range(13):
        outcome = solve(0.01 * 2**step)
        assert outcome.lower <= 7263 <= outcome.cost
        if outcome.canonical:
            break
    assert outcome.lower == outcome.cost == 7263


def test_a_run_cut_short_in_little_memory_has_true_bounds(enable):
    solve = solver(enable.of_length(3), "misses", 1, threads=2, memory="15M", method="DENSE")
    check_runs_cut_short(solve, 7263)
