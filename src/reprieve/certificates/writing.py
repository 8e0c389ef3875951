"""The pass after the search that writes a certificate."""

import math
import os
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, BinaryIO

from reprieve.certificates.checking import check_bounds
from reprieve.certificates.statements import statement, totals_by_length
from reprieve.engine import Job
from reprieve.game import BLANK, Task
from reprieve.strategy import Strategy
from reprieve.strategy.plan import Plan
from reprieve.system import process_memory
from reprieve.system.errors import ReprieveError, ReprieveWarning, argument
from reprieve.system.files import AnyPath, path_name, replacing
from reprieve.system.outputs import FileKind, is_same_file

if TYPE_CHECKING:
    from reprieve._prover import Prover

VERSION = 1
_FIRST_LINE = f"reprieve-certificate {VERSION}\n".encode()
KIND = FileKind("a certificate", lambda file: file.read(len(_FIRST_LINE)) == _FIRST_LINE)

# Dense tables solve the misses of many short words, but leave no proof, and the work of finding
# one grows faster than the cube of the words.
_MOST_WORDS_FOR_MISSES = {3: 2000, 4: 5000, 5: 13_000}  # By the most blanks.
_SLOW_LIVES, _SLOW_BLANKS, _SLOW_WORDS = 8, 7, 3000
_CLIMBING_STEPS = 16
# Beside the tables: what waits to be written; the words, and the splits along one line of play.
_BUFFER_BYTES, _BYTES_A_WORD = 4 << 20, 1000


class _WeakerError(Exception):
    """It calls off the save."""


def bytes_needed(words: int) -> int:
    return _BUFFER_BYTES + _BYTES_A_WORD * words


def require_place(
    path: AnyPath, strategy: AnyPath | None, overwrite: bool, inputs: Sequence[str]
) -> None:
    if strategy is not None and is_same_file(strategy, path):
        raise ReprieveError("the certificate would overwrite the strategy")
    KIND.require_replaceable(path, overwrite, inputs)


def require_certifiable(job: Job, tasks: Sequence[Task]) -> None:
    """Before the search, so that no work is lost."""
    if job.limits.time_limit < math.inf:
        return
    for task in tasks:
        if len(task.words) > (most := _most_words(task)):
            raise ReprieveError(
                f"the misses of {len(task.words):,} words from {task.start} cannot be certified:"
                f" for so few blanks the limit is {most:,} words. With a time limit,"
                f" {argument('certificate')} proves as high a bound as it can"
            )
    if slow := sorted({task.length for task in tasks if _is_slow(task)}):
        lengths = ", ".join(map(str, slow))
        _warn(lengths, "the certificate may take a hundred times as long as the search, or more")


def _most_words(task: Task) -> float:
    blanks = task.start.board.count(BLANK)
    limits = (most for up_to, most in _MOST_WORDS_FOR_MISSES.items() if blanks <= up_to)
    return next(limits, math.inf) if _counts_misses(task) else math.inf


def _is_slow(task: Task) -> bool:
    if not task.goal.has_lives:
        return 3 * len(task.words) > _most_words(task)
    is_crowded = task.start.board.count(BLANK) <= _SLOW_BLANKS and len(task.words) > _SLOW_WORDS
    return is_crowded and task.goal.lives_left(task.start) >= _SLOW_LIVES


def certify(job: Job, strategy: Strategy, path: AnyPath) -> dict[int, int]:
    """Write the proof of each plan's lower bound, and give what is proved for each length.

    The time limit starts again. Where it runs out, a lower bound is proved instead, with a warning.
    An earlier certificate there that proves more of the same games is kept.
    """
    plans, tasks, bounds = strategy.games, strategy.tasks, []
    job, waiting = job.with_time(job.limits.time_limit), sum(p.lower > 0 for p in plans)
    with suppress(_WeakerError), replacing(path) as file:
        file.write(_FIRST_LINE)
        for plan in plans:
            bounds.append(_write_part(job.part(1 / max(waiting, 1)), plan, file))
            waiting -= plan.lower > 0
        file.write(b"end\n")
        proved = totals_by_length(tasks, bounds)
        if bounds != [plan.cost for plan in plans]:
            earlier = _proved_earlier(job, strategy, path)
            if sum(earlier.values()) > sum(proved.values()):
                proved, message = earlier, f"{path_name(path)!r} proves more, and is kept"
                warnings.warn(message, ReprieveWarning, stacklevel=2)
                raise _WeakerError
    for length, lower in totals_by_length(tasks, [plan.lower for plan in plans]).items():
        if proved[length] < lower:
            _warn(length, f"the certificate proves only {proved[length]} of {lower} in that time")
    return proved


def _proved_earlier(job: Job, strategy: Strategy, path: AnyPath) -> dict[int, int]:
    """Nothing, if the file is absent, damaged or for other games."""
    try:
        return check_bounds(job.with_time(math.inf), strategy, path) if os.path.exists(path) else {}
    except process_memory.TooLittleMemoryError:
        raise
    except ReprieveError:
        return {}


def _write_part(job: Job, plan: Plan, file: BinaryIO) -> int:
    task = plan.task
    prover = _prover_for(job, task) if plan.lower else None
    # Writing takes about as long as finding.
    bound = _reach(job.part(0.5), prover, plan) if prover else 0
    file.write(statement(task, bound))
    if prover and bound:
        prover.write(*_question(task, bound), file.write)
    return bound


def _prover_for(job: Job, task: Task) -> "Prover":
    from reprieve._prover import Prover

    overhead = bytes_needed(len(task.words))
    process_memory.require(overhead, "the certificate")
    hidden = task.hidden()
    alphabet = "".join(sorted(set(hidden + task.first)))
    numbers = {ord(letter): number for number, letter in enumerate(alphabet)}
    return Prover(
        spelling=hidden.translate(numbers).encode("ascii"),
        length=task.start.board.count(BLANK),
        alphabet=len(alphabet),
        weights=(task if task.goal.has_weights else task.unweighted()).weights,
        counts_misses=_counts_misses(task),
        first=alphabet.index(task.first) if task.first else -1,
        memory=max(0, job.limits.memory_left() - overhead),
        progress=partial(job.report, task.length, stage="certify"),
    )


def _reach(job: Job, prover: "Prover", plan: Plan) -> int:
    """The plan's lower bound or, if the time runs out, the highest step on the way to it."""

    def holds(bound: int, seconds: float) -> bool | None:
        answer = prover.attempt(*_question(plan.task, bound), seconds)
        if answer is False:
            raise ReprieveError(
                f"the lower bound {plan.lower} for {plan.task.start} is false, and has no"
                " certificate. That is a fault in Reprieve, or in its cache"
            )
        return answer

    if holds(plan.lower, job.seconds_left() / 2):
        return plan.lower
    reached = 0
    for step in range(1, _CLIMBING_STEPS + 1):
        bound = plan.lower * step // _CLIMBING_STEPS
        if bound > reached and not holds(bound, job.seconds_left()):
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


def _warn(length: object, text: str) -> None:
    warnings.warn(f"length {length}: {text}", ReprieveWarning, stacklevel=2)
