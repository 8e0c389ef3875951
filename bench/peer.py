"""Reprieve beside hangman-solver-rs, a greedy solver, on that solver's own English list."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial

import hangman_solver

import reprieve
from bench.report import table
from reprieve.game import referee
from reprieve.game.goal import DEFAULT_LIVES
from reprieve.game.policy import Policy
from reprieve.game.rules import Position

ENGLISH = hangman_solver.Language.En
LENGTHS = (4, 6, 8)
POSITIONS = 200


def compare() -> str:
    headings = ["length", "words", "peer: wins", "Reprieve: wins", "peer: hint, ms"]
    ours = ["`hint`, ms", "÷ peer", "`Solver.hint`, ms", "÷ peer"]
    return table([*headings, *ours], map(_row, LENGTHS))


def _peer_letter(position: Position) -> str:
    result = hangman_solver.solve(position.board, position.missed, ENGLISH, 0)
    return next(letter for letter, _ in result.letter_frequency if not position.has_guessed(letter))


def _row(length: int) -> list[object]:
    words = reprieve.load_words(list(hangman_solver.read_words_with_length(ENGLISH, length)))
    met: list[Position] = []
    games: list[int] = []

    def peer(position: Position, candidates: Sequence[str]) -> str:
        if len(position.missed) == DEFAULT_LIVES:
            return ""
        if len(candidates) == 1:  # It cannot go wrong from here, so it is not asked.
            return "".join(set(candidates[0]).difference(position.board))
        met.append(position)
        games.append(len(candidates))
        return _peer_letter(position)

    ends = referee.play(Policy(peer), Position("_" * length), list(words))
    peer_wins = sum(word == end.board for word, end in ends)
    sample = random.Random(0).choices(met, games, k=POSITIONS)
    # Positions near the start take seconds, and a median does not need them finished.
    hint = partial(reprieve.hint, words=words, time_limit=0.1, cache=False)
    solver = reprieve.Solver(words, limits=reprieve.Limits(time_limit=0.1), cache=False)
    theirs = _median_seconds(_peer_letter, sample)
    afresh = _median_seconds(lambda position: hint(*position[:2]), sample)
    reused = _median_seconds(lambda position: solver.hint(*position[:2]), sample)
    wins = len(words) - reprieve.solve(words, cache=False).cost
    times = [f"{1000 * theirs:.2f}"]
    for ours in afresh, reused:
        times += [f"{1000 * ours:.2f}", f"{ours / theirs:.1f}"]
    return [length, len(words), peer_wins, wins, *times]


def _median_seconds(ask: Callable[[Position], object], positions: Sequence[Position]) -> float:
    seconds = []
    for position in positions:
        start = time.perf_counter()
        ask(position)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)
