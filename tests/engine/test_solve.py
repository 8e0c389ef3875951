import itertools
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge import objectives, replayed_cost, weighted_words

import reprieve
from reprieve import ReprieveError
from reprieve.game import referee
from reprieve.game.policy import Policy, greedy
from reprieve.game.rules import Position

TRAP = ["ABC", "ABD", "AEF", "EGH"]


def test_the_commonest_letter_is_not_always_best():
    solution = reprieve.solve(TRAP, lives=1)
    assert (solution.first, solution.words - solution.cost, solution.proved) == ("e", 2, True)
    assert solution.words - solution.greedy == 1
    assert solution.strategy.letter("___") == "e"


def test_several_lengths_add_up():
    words = [*TRAP, "at", "be", "do"]
    both = reprieve.solve(words, lives=1)
    assert (both.length, both.first, both.words, both.cost) == (None, None, 7, 2 + 2)
    assert both.strategy.letter("__") == "a"
    assert reprieve.solve(words, objective="worst-case").cost == 2


@settings(max_examples=100)
@given(weighted_words(), objectives, st.integers(1, 4))
def test_the_greedy_figure_is_that_of_the_greedy_player(weights, objective, lives):
    policy = greedy(dict.fromkeys(weights, 1) if objective == "worst-case" else weights)

    def choose(board, missed):
        position = Position(board, missed)
        return policy.guess(position, position.candidates(weights))[0]

    solution = reprieve.solve(weights, objective=objective, lives=lives)
    assert solution.greedy == replayed_cost(weights, choose, objective, lives)


def test_a_strategy_says_when_it_has_no_move():
    strategy = reprieve.solve(TRAP, lives=2).strategy
    with pytest.raises(ReprieveError, match="never reaches"):
        strategy.letter("___", missed="z")
    with pytest.raises(ReprieveError, match="game is over"):
        strategy.letter("abc")


def test_progress_is_reported_and_may_end_the_search(hard_path):
    def stop(length, nodes):
        if nodes:
            raise TimeoutError(length)

    with pytest.raises(TimeoutError) as stopped:
        reprieve.solve(hard_path, 8, progress=stop)
    assert stopped.value.args == (8,)


def test_a_time_limit_improves_on_greedy_and_gives_a_true_bound():
    optimum = 111  # A search with no time limit proves it.
    for seconds in 1.5, 3, 6, 12:  # A slow machine needs longer for its first bound.
        solution = reprieve.solve("english", 6, lives=9, time_limit=seconds)
        assert solution.lower <= optimum <= solution.cost <= solution.greedy
        if solution.lower and solution.cost < solution.greedy:
            break
    assert 0 < solution.lower <= optimum <= solution.cost < solution.greedy
    (played,) = reprieve.simulate(solution.strategy)
    assert played.games - played.won == solution.cost


def test_a_search_cut_short_is_not_proved_and_costs_what_it_says(hard_path):
    solution = reprieve.solve(hard_path, 8, time_limit=1.5)
    assert solution.lower < solution.cost <= solution.greedy
    assert (solution.proved, reprieve.verify(solution.strategy).valid) == (False, True)


def test_the_referee_refuses_a_repeated_guess():
    with pytest.raises(ReprieveError, match="second time"):
        list(referee.play(Policy(lambda position, candidates: "z"), Position("__"), ["at"]))


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ([], {}, "no words"),
        (TRAP, {"length": 4}, "no words of length 4"),
        (TRAP, {"length": [7, 8]}, "no words of those lengths"),
        (TRAP, {"lives": 0}, "lives must be at least 1"),
        (TRAP, {"lives": 2.5}, "whole number"),
        (TRAP, {"objective": "fun"}, "objective"),
        (TRAP, {"threads": 10**6}, "threads"),
        (TRAP, {"time_limit": float("nan")}, "time limit"),
        (TRAP, {"memory": "lots"}, "memory"),
        ({"ab": 1 << 53, "cd": 1}, {}, "overflow"),
        ({"ab": -1}, {}, "weight"),
        ([chr(0x4E00 + number) for number in range(65)], {}, "too many letters"),
        (["a" * 65], {}, "longer than 64"),
    ],
)
def test_bad_input_names_its_cause(words, options, cause):
    with pytest.raises(ReprieveError, match=cause):
        reprieve.solve(words, **options)


JUNK = [
    None,
    -1,
    0,
    3,
    10**5000,
    2.5,
    float("inf"),
    True,
    "",
    "x\0",
    "\ud800",
    b"ab",
    [None],
    {1: 2},
]
CALLS = {
    reprieve.solve: {"words": TRAP, "length": 3, "progress": None, "first": "a", "board": "___"},
    reprieve.hint: {"words": TRAP, "board": "___", "missed": ""},
    reprieve.openings: {"words": TRAP, "length": 3, "board": "___", "missed": ""},
    reprieve.hardest: {"words": TRAP, "length": 3, "top": 1},
    reprieve.simulate: {"words": TRAP, "length": 3, "player": "optimal"},
}
SEARCH = {"lives": 2, "objective": "wins", "threads": 1, "time_limit": 9, "memory": "1G"}


@pytest.mark.parametrize("function", [*CALLS, reprieve.guess])
def test_any_argument_gives_an_answer_or_a_reprieve_error(function):
    good = CALLS[function] | SEARCH if function in CALLS else {"words": TRAP, "time_limit": 9}
    refused = set()
    for name, junk in itertools.product(good, JUNK):
        try:
            assert function(**good | {name: junk})
        except ReprieveError as error:
            refused.add((name, "\n" in str(error)))
    assert refused == {(name, False) for name in good}


def test_python_can_exit_while_a_daemon_thread_searches(hard_path):
    program = """
import reprieve, sys, threading, time
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
sys.modules["slow"] = Slow()
options = {"words": reprieve.load_words(sys.argv[1])}
threading.Thread(target=reprieve.solve, kwargs=options, daemon=True).start()
time.sleep(0.5)
"""
    assert subprocess.run([sys.executable, "-c", program, hard_path], timeout=60).returncode == 0
