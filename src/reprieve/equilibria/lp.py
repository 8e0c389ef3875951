"""The exact equilibrium within a graph of positions, as a linear program for HiGHS.

A variable is the chance that play makes one guess. What flows into a position flows out again, and
the greatest chance to lose a word is least. The duals of the words' rows are the setter's mix.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import accumulate, pairwise
from typing import NamedTuple

import highspy

from reprieve.equilibria import vertex
from reprieve.equilibria.vertex import Column, LpError


class Optimum(NamedTuple):
    guesses: list[int]  # The odds of each, among those of its position.
    secrets: list[int]


def solve(
    words: int,
    matrix: tuple[list[int], list[int], list[int], list[int]],
    seconds: float,
    poll: Callable[[], object],
) -> Optimum | None:
    """`matrix` is that of `_core.Mixer`. None if the time runs out."""
    roots, first_guess, starts, outcomes = matrix
    columns = _columns(words, first_guess, starts, outcomes)
    costs = [0] * first_guess[-1] + [1]
    bounds = [0] * (words + len(first_guess) - 1)
    for root in roots:
        bounds[root] = -1
    highs = _run(_program(words, columns, costs, bounds), seconds, poll)
    status = highs.getModelStatus()
    if status == highspy.HighsModelStatus.kTimeLimit:
        return None
    if status != highspy.HighsModelStatus.kOptimal:
        raise LpError(highs.modelStatusToString(status))
    flows, duals = vertex.refine(highs, columns, costs, bounds)
    return Optimum(
        [odds for first, end in pairwise(first_guess) for odds in vertex.odds(flows[first:end])],
        vertex.odds([-dual for dual in duals[:words]]),
    )


def _run(program: highspy.HighsLp, seconds: float, poll: Callable[[], object]) -> highspy.Highs:
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("time_limit", seconds)
    highs.setOptionValue("threads", 1)
    highs.passModel(program)
    highs.HandleUserInterrupt = True
    # Not `startSolve`, whose locks belong to the class, so that it runs only one program at a time.
    with ThreadPoolExecutor(1) as pool:
        try:
            running = pool.submit(_solve_and_let_go, highs)
            while not wait([running], 0.05).done:
                poll()
        except BaseException:
            highs.cancelSolve()
            raise
    running.result()
    return highs


def _solve_and_let_go(highs: highspy.Highs) -> None:
    highs.run()
    highspy.Highs.resetThreadScheduler(False)  # Or Windows may hang as the thread ends.


def _columns(
    words: int, first_guess: list[int], starts: list[int], outcomes: list[int]
) -> list[Column]:
    """One for each guess, and the last for the greatest chance to lose."""
    columns = [
        Column(outcomes[starts[guess] : starts[guess + 1]], [words + node])
        for node, (first, end) in enumerate(pairwise(first_guess))
        for guess in range(first, end)
    ]
    return [*columns, Column([], list(range(words)))]


def _program(
    words: int, columns: list[Column], costs: list[int], bounds: list[int]
) -> highspy.HighsLp:
    rows: list[int] = []
    values: list[float] = []
    for plus, minus in columns:
        rows += plus + minus
        values += [1.0] * len(plus) + [-1.0] * len(minus)
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = len(columns), len(bounds)
    program.col_cost_ = list(map(float, costs))
    program.col_lower_ = [0.0] * len(columns)
    program.col_upper_ = [highspy.kHighsInf] * len(columns)
    program.row_lower_ = [-highspy.kHighsInf] * words + bounds[words:]
    program.row_upper_ = list(map(float, bounds))
    program.a_matrix_.start_ = [0, *accumulate(len(plus) + len(minus) for plus, minus in columns)]
    program.a_matrix_.index_ = rows
    program.a_matrix_.value_ = values
    return program
