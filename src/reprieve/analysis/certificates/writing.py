"""The pass after the search that writes a certificate."""

import math
import warnings
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, BinaryIO

from reprieve.analysis.certificates.statements import statement, totals_by_length
from reprieve.base import room
from reprieve.base.errors import ReprieveError, ReprieveWarning, argument
from reprieve.base.files import AnyPath, replacing, require_writable
from reprieve.engine import Solver
from reprieve.game import BLANK, Task
from reprieve.strategy import Strategy
from reprieve.strategy.plan import Plan

if TYPE_CHECKING:
    from reprieve._prover import Prover

VERSION = 1

# Only dense tables solve the misses of many short words, and those leave no short proof.
_MOST_WORDS_FOR_MISSES = {4: 1000, 5: 3000}  # By the most blanks.
_SLOW_LIVES, _SLOW_BLANKS, _SLOW_WORDS = 8, 7, 3000
_CLIMBING_STEPS = 16
# Beside the tables: what waits to be written; the words, and the splits along one line of play.
_BUFFER_BYTES, _BYTES_A_WORD = 4 << 20, 1000


def require_certifiable(solver: Solver, tasks: Sequence[Task], path: AnyPath) -> None:
    """Before the search, so that no work is lost."""
    require_writable(path)
    if solver.limits.time_limit < math.inf:
        return
    for task in tasks:
        blanks, words, goal = task.start.board.count(BLANK), len(task.words), task.goal
        most = next((n for up_to, n in _MOST_WORDS_FOR_MISSES.items() if blanks <= up_to), words)
        if _counts_misses(task) and words > most:
            raise ReprieveError(
                f"the misses of {words:,} words with {blanks} blanks cannot be certified, as only"
                f" dense tables solve them: the limit is {most:,} words. With a time limit,"
                f" {argument('certificate')} proves as high a bound as it can"
            )
        is_crowded = blanks <= _SLOW_BLANKS and words > _SLOW_WORDS
        if goal.has_lives and goal.lives_left(task.start) >= _SLOW_LIVES and is_crowded:
            _warn(task.length, "with so many lives, the certificate may take an hour and gigabytes")


def certify(solver: Solver, strategy: Strategy, path: AnyPath) -> dict[int, int]:
    """Write the proof of each plan's lower bound, and give what is proved for each length.

    The time limit holds afresh. Where it runs out, a lower bound is proved instead, with a warning.
    """
    plans, tasks, bounds = strategy.games, strategy.tasks, []
    solver, waiting = solver.afresh(solver.limits.time_limit), sum(p.lower > 0 for p in plans)
    with replacing(path) as file:
        file.write(f"reprieve-certificate {VERSION}\n".encode())
        for plan in plans:
            bounds.append(_write_part(solver.part(1 / max(waiting, 1)), plan, file))
            waiting -= plan.lower > 0
        file.write(b"end\n")
    proved = totals_by_length(tasks, bounds)
    for length, lower in totals_by_length(tasks, [plan.lower for plan in plans]).items():
        if proved[length] < lower:
            _warn(length, f"the certificate proves only {proved[length]} of {lower} in that time")
    return proved


def _write_part(solver: Solver, plan: Plan, file: BinaryIO) -> int:
    task = plan.task
    prover = _prover_for(solver, task) if plan.lower else None
    # Writing takes about as long as finding.
    bound = _reach(solver.part(0.5), prover, plan) if prover else 0
    file.write(statement(task, bound))
    if prover and bound:
        prover.write(*_question(task, bound), file.write)
    return bound


def _prover_for(solver: Solver, task: Task) -> "Prover":
    from reprieve._prover import Prover

    overhead = _BUFFER_BYTES + _BYTES_A_WORD * len(task.words)
    room.require(overhead, "the certificate")
    hidden, progress = task.hidden(), solver.progress or (lambda *_: None)
    alphabet = "".join(sorted(set(hidden + task.first)))
    numbers = {ord(letter): number for number, letter in enumerate(alphabet)}
    return Prover(
        spelling=hidden.translate(numbers).encode("ascii"),
        length=task.start.board.count(BLANK),
        alphabet=len(alphabet),
        weights=(task if task.goal.has_weights else task.unweighted()).weights,
        counts_misses=_counts_misses(task),
        first=alphabet.index(task.first) if task.first else -1,
        memory=max(0, solver.limits.memory_left() - overhead),
        progress=partial(progress, task.length),
    )


def _reach(solver: Solver, prover: "Prover", plan: Plan) -> int:
    """The plan's lower bound or, if the time runs out, the highest step on the way to it."""

    def holds(bound: int, seconds: float) -> bool | None:
        answer = prover.attempt(*_question(plan.task, bound), seconds)
        if answer is False:
            raise ReprieveError(
                f"the lower bound {plan.lower} for {plan.task.start} is false, and has no"
                " certificate. That is a fault in Reprieve, or in its cache"
            )
        return answer

    if holds(plan.lower, solver.seconds_left() / 2):
        return plan.lower
    reached = 0
    for step in range(1, _CLIMBING_STEPS + 1):
        bound = plan.lower * step // _CLIMBING_STEPS
        if bound > reached and not holds(bound, solver.seconds_left()):
            break
        reached = bound
    return reached


def _question(task: Task, bound: int) -> tuple[int, int]:
    """The lives, and the cost with them. A worst case of n misses is a word lost with n lives."""
    if task.goal.has_lives:
        return task.goal.lives_left(task.start), bound
    return (1, bound) if task.goal.has_weights else (bound, 1)


def _counts_misses(task: Task) -> bool:
    return task.goal.has_weights and not task.goal.has_lives


def _warn(length: int, text: str) -> None:
    warnings.warn(f"length {length}: {text}", ReprieveWarning, stacklevel=2)
