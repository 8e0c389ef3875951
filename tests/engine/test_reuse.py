"""A Solver answers from what it has searched, and gives what a new one would."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge import brute_force, objectives, weighted_words

import reprieve
from reprieve import Goal, Limits, Solver
from reprieve.engine import borrowing
from reprieve.engine.bridge import Engine
from reprieve.game import BLANK, Position
from reprieve.guessers.proved import ProvedPlay
from reprieve.words import task_at

pytestmark = pytest.mark.usefixtures("no_book")


def position_of(secret, guessed):
    board = "".join(mark if mark in guessed or not mark.isalpha() else BLANK for mark in secret)
    return Position(board, "".join(sorted(set(guessed) - set(secret))))


def positions(lengths, count):
    dice = random.Random(0)
    words = [word for word in reprieve.load_words() if len(word) in lengths]
    return [position_of(dice.choice(words), dice.sample("etaoinsr", 3)) for _ in range(count)]


@pytest.fixture
def engines(monkeypatch):
    """Each one that is set up."""
    made = []

    def make(*args, **options):
        made.append(Engine(*args, **options))
        return made[-1]

    monkeypatch.setattr(borrowing, "Engine", make)
    return made


@settings(max_examples=80)
@given(weighted_words(), objectives, st.data())
def test_every_question_to_one_solver_is_answered_as_by_brute_force(weights, objective, data):
    solver = Solver(weights, Goal(objective, 3), cache=False)
    for _ in range(4):
        secret = data.draw(st.sampled_from(sorted(weights)))
        at = position_of(
            secret, data.draw(st.sets(st.sampled_from("abcdz"), max_size=2)) - {secret[0]}
        )
        fitting = {word: weights[word] for word in at.candidates(weights)}
        lives, start = 3 - len(at.missed), {"board": at.board, "missed": at.missed}
        hint, (solution,) = solver.hint(*at[:2]), solver.solutions(**start)
        fresh = reprieve.solve(weights, **start, objective=objective, lives=3, cache=False)
        assert hint.cost == hint.lower == solution.cost == brute_force(fitting, objective, lives)
        assert hint.letter == fresh.first
        assert solution.strategy.to_text() == fresh.strategy.to_text()
        (ranking,) = solver.openings(**start)
        for one in ranking:
            assert one.cost == one.lower == brute_force(fitting, objective, lives, one.letter)


def test_a_later_position_starts_from_what_was_searched():
    def nodes(solver):
        return next(solver.solutions(board="____", missed="a")).nodes

    solver = Solver(limits=Limits(threads=1), cache=False)
    assert solver.hint("____").letter == "a"
    assert 10 * nodes(solver) < nodes(Solver(limits=Limits(threads=1), cache=False))


def test_all_games_of_a_length_share_an_engine(engines):
    solver = Solver(cache=False)
    for at in positions([7], 20):
        solver.hint(*at[:2])
    assert [engine.task.start.board for engine in engines[1:]] == ["_______"]


def test_shapes_and_lists_are_kept_apart():
    words, others = ["ab c", "ab d", "abce", "abcf", "xbcf"], ["abcy", "abcz"]
    solver = Solver(words, Goal(lives=1), cache=False)
    for board in ["ab__", "____", "__ _", "_b__", "a_ _"]:
        assert solver.hint(board) == reprieve.hint(board, "", words, lives=1)
    other = ProvedPlay(solver._job.replace(words=reprieve.load_words(others)))
    assert other.hint(Position("abc_")) == reprieve.hint("abc_", "", others, lives=1)


def test_a_length_with_too_many_letters_is_solved_where_few_fit():
    words = [
        first + chr(0x4E00 + 40 * row + at) for row, first in enumerate("ab") for at in range(40)
    ]
    solver = Solver(words, Goal(lives=2), cache=False)
    assert solver.hint("a_").cost == solver.hint("b_").cost == 38


@pytest.mark.parametrize("objective", ["misses", "worst-case"])
def test_dense_tables_serve_a_later_position(objective):
    words, goal = (
        reprieve.load_words(list(reprieve.load_words().of_length(4))[::9]),
        Goal(objective),
    )
    engine = Engine(task_at(words, goal, Position("____")), Limits(), method="DENSE")
    for at in Position("_a__", "e"), Position("____", "aes"), Position("___s"):
        later = task_at(words, goal, at)
        found, expected = engine.solve(60, later=later), Engine(later, Limits()).solve(60)
        assert (found.cost, found.lower, found.letters) == (
            expected.cost,
            expected.cost,
            expected.letters,
        )


def test_threads_may_share_a_solver():
    asked, solver = positions([5, 6, 7], 150), Solver(cache=False)
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda at: solver.hint(*at[:2]), asked))
    assert found == [reprieve.hint(*at[:2], time_limit=None, cache=False) for at in asked]


@pytest.mark.slow
def test_what_is_kept_and_what_works_fit_the_memory_together(engines, monkeypatch):
    solver, sizes, solve = Solver(limits=Limits(1, memory="24M"), cache=False), [], Engine.solve

    def watched(engine, *args):
        outcome = solve(engine, *args)
        sizes.append(engine.size() + solver._job.pool.size())
        return outcome

    monkeypatch.setattr(Engine, "solve", watched)
    for length in [9, 10, 11, 12, 8, 5]:
        assert solver.hint(BLANK * length).proved
    assert max(sizes) <= 24 << 20 < sum(engine.size() for engine in engines)


def test_a_solver_goes_on_after_it_was_stopped_and_can_be_pickled(hard_path):
    def stop(progress):
        raise TimeoutError

    solver = Solver(hard_path, cache=False)
    expected = solver.hint("ab______", "cde")
    with pytest.raises(TimeoutError):
        ProvedPlay(solver._job.replace(watcher=stop)).hint(Position("________"))
    assert solver.hint("ab______", "cde") == expected
    assert pickle.loads(pickle.dumps(solver)).hint("ab______", "cde") == expected


@given(
    st.sets(st.text("abéж字𐐨 -1", min_size=3, max_size=3), max_size=40),
    st.text("abéж字𐐨z -___", min_size=3, max_size=3),
    st.text("abжq", max_size=2),
    st.booleans(),
)
def test_the_index_keeps_the_words_that_the_rules_do(words, board, missed, only_ascii):
    weights = {word: n for n, word in enumerate(sorted(words)) if word.isascii() or not only_ascii}
    listed = reprieve.load_words(["x"]).only(list(weights), weights)
    at = Position(board, missed)
    task = task_at(listed, Goal(), at)
    assert list(task.weighted().items()) == [
        (word, weights[word]) for word in at.candidates(weights)
    ]
