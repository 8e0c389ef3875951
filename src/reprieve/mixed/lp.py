"""The exact equilibrium within a graph of positions, as a linear program for HiGHS.

A variable is the chance that play makes one guess. What flows into a position flows out again, and
the greatest chance to lose a word is least. The duals of the words' rows are the setter's mix.
"""

from collections.abc import Callable
from typing import NamedTuple

import highspy


class Optimum(NamedTuple):
    flows: list[float]
    secrets: list[float]


class LpError(Exception):
    """HiGHS gave no optimum, for a reason other than time."""


def solve(
    words: int,
    matrix: tuple[list[int], list[int], list[int], list[int]],
    seconds: float,
    poll: Callable[[], object],
) -> Optimum | None:
    """`matrix` is that of `_core.Mixer`. None if the time runs out."""
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("time_limit", seconds)
    highs.setOptionValue("threads", 1)
    highs.passModel(_program(words, *matrix))
    highs.HandleUserInterrupt = True
    highs.startSolve()
    try:
        while not highs.wait(0.05)[0]:
            poll()
    except BaseException:
        highs.cancelSolve()
        highs.wait()
        raise
    status = highs.getModelStatus()
    if status == highspy.HighsModelStatus.kTimeLimit:
        return None
    if status != highspy.HighsModelStatus.kOptimal:
        raise LpError(highs.modelStatusToString(status))
    solution = highs.getSolution()
    return Optimum(
        [max(flow, 0.0) for flow in solution.col_value[:-1]],
        [max(-dual, 0.0) for dual in solution.row_dual[:words]],
    )


def _program(
    words: int, roots: list[int], first_guess: list[int], starts: list[int], outcomes: list[int]
) -> highspy.HighsLp:
    nodes, guesses = len(first_guess) - 1, first_guess[-1]
    rows: list[int] = []
    values: list[float] = []
    columns = [0]
    for node in range(nodes):
        for guess in range(first_guess[node], first_guess[node + 1]):
            rows += [*outcomes[starts[guess] : starts[guess + 1]], words + node]
            values += [1.0] * (starts[guess + 1] - starts[guess]) + [-1.0]
            columns.append(len(rows))
    inflow = [0.0] * (words + nodes)
    for root in roots:
        inflow[root] = -1.0
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = guesses + 1, words + nodes
    program.col_cost_ = [0.0] * guesses + [1.0]
    program.col_lower_ = [0.0] * (guesses + 1)
    program.col_upper_ = [highspy.kHighsInf] * (guesses + 1)
    program.row_lower_ = [-highspy.kHighsInf] * words + inflow[words:]
    program.row_upper_ = inflow
    program.a_matrix_.start_ = [*columns, len(rows) + words]
    program.a_matrix_.index_ = [*rows, *range(words)]
    program.a_matrix_.value_ = values + [-1.0] * words
    return program
