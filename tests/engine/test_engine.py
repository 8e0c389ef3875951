"""The core against brute force, and against itself with parts switched off."""

import itertools
import math
import os
import random
from functools import cache
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge import brute_force, objectives, replayed_cost, weighted_words

import reprieve
from reprieve import _core
from reprieve.engine.bridge import Engine
from reprieve.engine.outcome import Solved
from reprieve.engine.results import solution_of
from reprieve.game.goal import Goal
from reprieve.game.rules import Position
from reprieve.game.task import Task
from reprieve.system.limits import Limits

DENSE_RULES = _core.Rule.PIECES, _core.Rule.WHOLE_GRAPH  # The search has no use for them.
RULE_SETS = {"all": _core.ALL_RULES, "only the table": _core.Rule.TABLE} | {
    f"no {rule.name}": _core.ALL_RULES & ~rule for rule in _core.Rule if rule not in DENSE_RULES
}
SETTINGS = {
    "portable": {"REPRIEVE_PORTABLE": "1"},
    "avx2": {"REPRIEVE_NO_AVX512": "1"},
    "newest": {},
}
OLDER_BUILDS = list(SETTINGS)[: _core.newest_instructions().value]  # Than this processor's own.
BUILDS = [*OLDER_BUILDS, "newest"]
builds = st.sampled_from(BUILDS)


def solver(
    weights, objective, lives, *, threads=1, memory="1G", build="newest", first="", **options
):
    """One engine, as a function from seconds to an outcome that was replayed on every word."""
    start = Position("_" * len(min(weights)))
    task = Task(Goal(objective, lives), start, list(weights), list(weights.values()))
    with mock.patch.dict(os.environ, SETTINGS[build]):
        engine = Engine(task, Limits(threads, None, memory), other_letters=first, **options)

    def solve(seconds):
        outcome = engine.solve(seconds, first)
        strategy = solution_of(Solved(task, outcome, 0)).strategy
        assert replayed_cost(weights, cache(strategy.letter), objective, lives) == outcome.cost
        return outcome

    return solve


def run(weights, objective, lives, *, seconds=math.inf, **options):
    return solver(weights, objective, lives, **options)(seconds)


def check_runs_cut_short(solve, optimum):
    """Allows ever more time until both bounds have moved, which must be well before the proof.

    No fixed limit would do: a fast machine finishes within it, and a slow one never starts.
    """
    for step in range(7):
        outcome = solve(0.002 * 4**step)
        assert outcome.lower <= optimum <= outcome.cost <= outcome.greedy
        assert outcome.lower < outcome.cost, "it was not cut short"
        assert not outcome.canonical
        if outcome.lower > 0 and (outcome.cost < outcome.greedy or outcome.greedy == optimum):
            return
    pytest.fail("the bounds never moved")


def random_words(seed, count, length, letters, weights=(1, 1)):
    source = random.Random(seed)
    skew = [1 / (rank + 3) for rank in range(len(letters))]
    words = {"".join(source.choices(letters, skew, k=length)) for _ in range(count)}
    return {word: source.randint(*weights) for word in sorted(words)}


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@settings(max_examples=150)
@given(weighted_words(), objectives, st.integers(1, 4), st.integers(1, 3), builds)
def test_search_equals_brute_force(rules, weights, objective, lives, threads, build):
    options = {"threads": threads, "build": build, "method": "SEARCH"}
    outcome = run(weights, objective, lives, rules=rules, **options)
    assert outcome.cost == outcome.lower == brute_force(weights, objective, lives)
    assert outcome.letters == run(weights, objective, lives).letters


@settings(max_examples=200)
@given(
    weighted_words(most_words=13, most_letters=22),
    st.sampled_from(["misses", "worst-case"]),
    st.integers(1, 3),
    builds,
)
def test_dense_tables_equal_brute_force(weights, objective, threads, build):
    # With the small sets left to the tables too, every value read comes from them.
    options = {"method": "DENSE", "rules": _core.ALL_RULES & ~_core.Rule.SMALL_SETS}
    outcome = run(weights, objective, 1, threads=threads, build=build, **options)
    assert outcome.cost == outcome.lower == brute_force(weights, objective, 1)
    assert outcome.letters == run(weights, objective, 1, method="SEARCH").letters


@settings(max_examples=200)
@given(weighted_words(), objectives, st.integers(1, 4), st.sampled_from("abcz"))
def test_forced_first_guess_equals_brute_force(weights, objective, lives, first):
    outcome = run(weights, objective, lives, first=first)
    assert outcome.letters[0] == first
    assert outcome.cost == outcome.lower == brute_force(weights, objective, lives, first)


@pytest.mark.parametrize("weights", [(1, 1), (0, 9)], ids=["unit", "weighted"])
@pytest.mark.parametrize(
    ("objective", "lives"), [("wins", 1), ("wins", 3), ("misses", 1), ("worst-case", 1)]
)
def test_lists_beyond_one_frame_equal_brute_force_in_every_setting(objective, lives, weights):
    words = random_words(lives, 400, 4, "abcdefghij", weights)
    outcome = run(words, objective, lives, method="SEARCH")
    assert outcome.cost == outcome.lower == brute_force(words, objective, lives)
    settings = [{"rules": rules, "threads": 2} for rules in RULE_SETS.values()]
    settings += [{"threads": 5}, {"memory": 1}, {"method": "DENSE"}]
    settings += [{"build": build} for build in OLDER_BUILDS]
    for setting in settings:
        assert run(words, objective, lives, **setting).letters == outcome.letters, setting


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("weights", [(1, 1), (1, 3000)], ids=["16 bits", "32 bits"])
@pytest.mark.parametrize("objective", ["misses", "worst-case"])
def test_dense_tables_equal_the_search_on_a_wide_alphabet(objective, weights, build):
    words = random_words(7, 250, 4, "abcdefghijklmnopqr", weights)
    dense = run(words, objective, 1, method="DENSE", build=build, threads=2)
    search = run(words, objective, 1, method="SEARCH", threads=2)
    assert (dense.cost, dense.lower, dense.letters) == (search.cost, search.cost, search.letters)
    assert dense.nodes != search.nodes


@pytest.mark.parametrize(("length", "objective"), [(4, "wins"), (9, "misses"), (7, "worst-case")])
def test_threads_memory_and_instruction_set_change_nothing(length, objective):
    words = dict(itertools.islice(reprieve.load_words().of_length(length).items(), 0, None, 3))
    alone = run(words, objective, 6)
    older = [{"build": build} for build in OLDER_BUILDS]
    for setting in [{"threads": 2}, {"threads": 7}, {"memory": "6M"}, *older]:
        other = run(words, objective, 6, **setting)
        assert (other.cost, other.lower, other.letters) == (alone.cost, alone.cost, alone.letters)


@pytest.mark.parametrize("objective", ["wins", "misses", "worst-case"])
def test_the_widest_alphabet_and_longest_words(objective):
    letters = [chr(0x4E00 + number) for number in range(64)]
    tails = [letters[-1] * 2, *map("".join, itertools.permutations(letters[60:], 2))]
    words = dict.fromkeys(sorted("".join(letters[:60] + letters[:2]) + tail for tail in tails), 1)
    assert run(words, objective, 2).cost == brute_force(words, objective, 2)


def test_sixty_four_words_that_share_no_letter():
    words = dict.fromkeys((chr(0x4E00 + number) for number in range(64)), 1)
    assert run(words, "wins", 10).cost == 54
    assert run(words, "wins", 1000).cost == 0
    assert run(words, "misses", 1).cost == 63 * 64 // 2


def test_a_small_set_too_hard_to_solve_without_the_table():
    # Each of these letters is in all the words but one, so every order of guesses looks promising.
    letters = "abcdefg"
    hard = [
        letters.replace(letter, other) + "zz"
        for letter, other in zip(letters, "hijklmn", strict=True)
    ]
    tails = ["ux", "vu", "vv", "vw", "wu", "xu", "xx", "yv"]
    words = dict.fromkeys(sorted(hard + [letters + tail for tail in tails]), 1)
    outcome = run(words, "wins", 1)
    assert outcome.nodes > 0, "it never reached the search"
    assert outcome.lower == outcome.cost == brute_force(words, "wins", 1) < outcome.greedy


@settings(max_examples=150)
@given(weighted_words(most_words=14, most_letters=14), builds)
def test_a_letter_that_had_better_wait_is_never_optimal(weights, build):
    best = brute_force(weights, "misses", 1)
    for letter in set("".join(weights)):
        held = sum(weight for word, weight in weights.items() if letter in word)
        missed = sum(weights.values()) - held
        if sum(max(0, missed - later * held) for later in range(26)) > best:
            assert brute_force(weights, "misses", 1, letter) > best
    rules = _core.Rule.TABLE | _core.Rule.MISS_LINE | _core.Rule.WAITING
    assert run(weights, "misses", 1, rules=rules, method="SEARCH", build=build).lower == best


def test_waiting_spares_nodes():
    words = random_words(3, 300, 6, "abcdefghijklmnopqrst")
    rules = _core.ALL_RULES, _core.ALL_RULES & ~_core.Rule.WAITING
    on, off = (run(words, "misses", 1, rules=each, method="SEARCH") for each in rules)
    assert on.letters == off.letters
    assert on.nodes < off.nodes


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("heaviest", [1, 1000, 1 << 44])
def test_winnable_subsets_equal_brute_force(build, heaviest):
    for seed in range(120):
        words = random_words(seed, 2 + seed % 6, 2 + seed % 11, "abcde", (1, heaviest))
        assert run(words, "wins", 1, build=build).lower == brute_force(words, "wins", 1), seed


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("heaviest", [1, 50])
@pytest.mark.parametrize(("objective", "lives"), [("wins", 1), ("wins", 2), ("misses", 1)])
def test_letters_beyond_the_first_32_count_the_same(objective, lives, heaviest, build):
    words = random_words(lives, 300, 4, "abcdefghij", (1, heaviest))
    # Letters that come first and that every word holds change nothing but the numbers.
    filler = "".join(chr(0x4E00 + number) for number in range(29 if lives == 2 else 40))
    later = {ord(letter): 0x5000 + number for number, letter in enumerate("abcdefghij")}
    wide = {filler + word.translate(later): weight for word, weight in words.items()}
    narrow = run(words, objective, lives, method="SEARCH")
    assert run(wide, objective, lives, build=build, method="SEARCH").lower == narrow.cost


@pytest.mark.parametrize("objective", ["wins", "misses"])
@pytest.mark.parametrize("bits", [24, 27, 29, 31])
def test_weights_around_the_limit_of_narrow_numbers(objective, bits):
    for total in range((1 << bits) - 3, (1 << bits) + 1):
        words = random_words(bits, 90, 3, "abcdefgh", (1, (1 << bits) // 90))
        words[min(words)] += total - sum(words.values())
        outcome = run(words, objective, 2, method="SEARCH")
        assert outcome.cost == outcome.lower == brute_force(words, objective, 2)


def test_small_sets_honour_the_rule_switches():
    # Either rule keeps this set within its steps. With neither it goes to the search, as nodes.
    words = dict.fromkeys(
        ["abcde", "defgh", "ghijk", "jklmn", "mnopq", "pqrst", "stuvw", "vwxyz"], 1
    )

    def nodes_without(rules):
        return run(words, "misses", 1, rules=_core.ALL_RULES & ~rules, method="SEARCH").nodes

    assert nodes_without(_core.Rule.DOMINANCE) == nodes_without(_core.Rule.MISS_LINE) == 0
    assert nodes_without(_core.Rule.DOMINANCE | _core.Rule.MISS_LINE) > 0


@pytest.mark.skipif(not os.environ.get("CI"), reason="only CI's build must have assertions")
def test_ci_checks_the_contracts():
    assert _core.ASSERTS


@pytest.mark.parametrize(
    ("length", "objective", "optimum"),
    [(5, "wins", 2707), (3, "misses", 7263), (3, "worst-case", 17)],
)
def test_a_run_cut_short_has_true_bounds_and_can_go_on(enable, length, objective, optimum):
    solve = solver(enable.of_length(length), objective, 6, threads=2)
    at_once = solve(0)
    assert (at_once.lower, at_once.cost, at_once.nodes) == (0, at_once.greedy, 0)
    check_runs_cut_short(solve, optimum)
    finished = solve(math.inf)
    assert (finished.lower, finished.cost, finished.canonical) == (optimum, optimum, True)


GOOD = {
    "spelling": bytes([0, 1, 1, 0]),
    "length": 2,
    "alphabet": 2,
    "weights": [1, 1],
    "objective": _core.Objective.WINS,
    "lives": 1,
    "threads": 1,
    "memory": 0,
    "rules": _core.ALL_RULES,
    "method": _core.Method.AUTOMATIC,
    "instructions": _core.Instructions.AVX512,
}


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"spelling": bytes([0, 1, 0, 1])}, "repeated"),
        ({"spelling": bytes([0, 1, 2, 0])}, "not in the alphabet"),
        ({"spelling": bytes([0, 1, 1])}, "differ in length"),
        ({"spelling": b"", "weights": []}, "number of words"),
        ({"length": 0}, "length"),
        ({"alphabet": 65}, "alphabet"),
        ({"weights": [1, -1]}, "weights"),
        ({"weights": [1 << 62, 1 << 62]}, "weights"),
        ({"lives": 0}, "lives"),
        ({"lives": 128}, "lives"),
        ({"threads": 0}, "threads"),
    ],
)
def test_the_core_refuses_a_bad_problem(change, complaint):
    with pytest.raises(ValueError, match=complaint):
        _core.Searcher(**GOOD | change)


@pytest.mark.parametrize(("first", "seconds"), [(2, 1), (-2, 1), (0, -1), (0, math.nan)])
def test_the_core_refuses_a_bad_request(first, seconds):
    with pytest.raises(ValueError, match=r"first letter|time limit"):
        _core.Searcher(**GOOD).solve(first, seconds, None)
