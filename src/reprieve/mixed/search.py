"""Runs the games of a request within one time limit, and keeps the best so far on disk."""

import math
import numbers
import time
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import cast

from reprieve.atomic import AnyPath, path_name
from reprieve.engine import Engine
from reprieve.errors import ReprieveError, ReprieveWarning, quoted
from reprieve.limits import Limits
from reprieve.mixed import file
from reprieve.mixed.mix import Mix, Mixes, Spot
from reprieve.mixed.record import Record
from reprieve.mixed.rounds import Rounds
from reprieve.players import commonest_first
from reprieve.solver import difficulty
from reprieve.task import Task

DEFAULT_GAP = 0.001
CHECKPOINT_SECONDS = 60.0
_WORTH_RETURNING = 0.2  # With this part of the time left, the games still open get another turn.

Closing = Callable[[int, float, float], object]  # Gets the length in hand, and its bounds so far.


def read_gap(gap: object) -> float:
    if isinstance(gap, bool) or not isinstance(gap, numbers.Real) or not 0 <= cast(float, gap) <= 1:
        raise ReprieveError(f"the gap must be from 0 to 1, not {quoted(gap)}")
    return float(gap)


def unsearched(tasks: Sequence[Task]) -> Mixes:
    """The greedy guesser, against a setter with one word. The bounds are yet to be found."""
    games = []
    for task in tasks:
        plain = replace(task, weights=[1] * len(task.words))  # The setter chooses the weights.
        games.append(Mix(plain, {}, {task.words[0]: 1}, 0.0, 1.0))
    return Mixes(tasks[0].goal, games)


class Search:
    """Even after an interrupt, `best` has the best so far and `output` holds it."""

    def __init__(
        self, start: Mixes, gap: float, output: AnyPath | None, progress: Closing | None
    ) -> None:
        self._goal, self._gap, self._output, self._progress = start.goal, gap, output, progress
        self._records = [Record(mix) for mix in start.games]
        self._gap_on_disk = _gap_on_disk(output, start)
        self._next_save = time.monotonic() + CHECKPOINT_SECONDS

    def best(self) -> Mixes:
        return Mixes(self._goal, [record.certified() for record in self._records])

    def run(self, lengths: Sequence[int], limits: Limits) -> Mixes:
        records = [one for one in self._records if one.task.length in lengths]
        records.sort(key=lambda one: difficulty(one.task))  # The easy leave their time.
        allowed = limits.seconds_left()
        try:
            self._close_all(records, limits)
            if math.inf > limits.seconds_left() > _WORTH_RETURNING * allowed:
                self._close_all(records, limits)
        except BaseException as error:
            self._save(is_final=False)
            if isinstance(error, MemoryError):
                raise ReprieveError("the system ran out of memory: set a lower limit") from None
            raise
        self._save(is_final=True)
        return self.best().of_lengths(lengths)

    def _close_all(self, records: Sequence[Record], limits: Limits) -> None:
        records = [record for record in records if record.gap > self._gap]
        for done, record in enumerate(records):
            if limits.seconds_left():
                self._close(record, limits.part(1 / (len(records) - done)))

    def _close(self, record: Record, limits: Limits) -> None:
        task = record.task
        poll = partial(self._report, task.length, record)
        if record.upper == 1:
            _try_to_win_all(record, task, limits, poll)
        if record.gap > self._gap and limits.seconds_left():
            Rounds(record, self._gap, limits, poll).run(partial(self._checkpoint, record, limits))
        record.certified()
        poll()

    def _report(self, length: int, record: Record) -> None:
        if self._progress:
            self._progress(length, record.lower, record.upper)

    def _checkpoint(self, record: Record, limits: Limits) -> None:
        began = time.monotonic()
        if began > self._next_save and limits.seconds_left() > 4 * record.seconds_to_certify():
            self._save(is_final=False)
            taken = time.monotonic() - began
            self._next_save = time.monotonic() + max(CHECKPOINT_SECONDS, 10 * taken)

    def _save(self, *, is_final: bool) -> None:
        gap = sum(record.gap for record in self._records)
        if self._output is not None and (is_final or gap <= self._gap_on_disk):
            file.write(self.best(), self._output)


def _gap_on_disk(output: AnyPath | None, start: Mixes) -> float:
    """Of an earlier run on the same games, which an unfinished one must not replace with worse."""
    with suppress(ReprieveError):
        if output is not None and (earlier := file.read(output)).tasks == start.tasks:
            gap = sum(mix.upper - mix.lower for mix in earlier.games)
            if gap < sum(mix.upper - mix.lower for mix in start.games):
                message = f"{path_name(output)!r} has an earlier run: --resume would go on from it"
                warnings.warn(message, ReprieveWarning, stacklevel=4)
                return gap
    return math.inf


def _try_to_win_all(record: Record, task: Task, limits: Limits, poll: Callable[[], object]) -> None:
    """Searches only until it is clear whether a fixed strategy wins every word."""
    engine, seconds = Engine(task, limits), 0.1
    while True:
        outcome = engine.solve(min(seconds, limits.seconds_left()), progress=lambda *_: poll())
        if outcome.lower > 0 or outcome.cost == 0 or not limits.seconds_left():
            break
        seconds *= 4
    if outcome.greedy == 0:
        record.offer_moves(1.0, 0, dict)
    elif outcome.cost == 0:
        weights = task.weighted()
        moves = {
            Spot.of(task.goal, position, words): {letter: 1}
            for position, words, letter in outcome.branches(task)
            if len(words) > task.goal.lives_left(position)
            and letter != commonest_first(position, words, weights)[0]
        }
        record.offer_moves(1.0, len(moves), lambda: moves)
