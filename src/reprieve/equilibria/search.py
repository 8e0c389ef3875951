"""Runs the games of a request within one time limit, and keeps the best so far on disk."""

import math
import time
import warnings
from collections.abc import Sequence
from functools import partial

from reprieve.engine import Job
from reprieve.equilibria import MixedStrategy, file
from reprieve.equilibria.bounds import confirm
from reprieve.equilibria.earlier import MixedFile
from reprieve.equilibria.mix import Mix, Spot
from reprieve.equilibria.record import Record
from reprieve.equilibria.rounds import EXACT, Rounds
from reprieve.game import BLANK, Task
from reprieve.game.policy import commonest_first
from reprieve.strategy.earlier import mention_kept
from reprieve.system.errors import (
    ReprieveError,
    ReprieveWarning,
    argument,
    fraction,
)
from reprieve.system.files import AnyPath, path_name
from reprieve.system.process_memory import TooLittleMemoryError
from reprieve.system.progress import Progress
from reprieve.words import Lengths, tasks_for

DEFAULT_GAP = 0.001
CHECKPOINT_SECONDS = 60.0
_WORTH_RETURNING = 0.2  # With this part of the time left, the games still open get another turn.


class Search:
    """Even after an interrupt, `output` holds the best so far."""

    def __init__(self, gap: float, output: AnyPath | None, overwrite: bool) -> None:
        self._gap, self._output, self._overwrite = fraction("the gap", gap), output, overwrite

    def run(
        self,
        job: Job,
        length: Lengths,
        board: str | None,
        missed: str,
        resume: MixedStrategy | None,
    ) -> MixedStrategy:
        job.goal.require_lives("an equilibrium")
        if self._output is not None:
            file.KIND.require_replaceable(self._output, self._overwrite, job.words.origin.files)
        if resume is None:
            # The greedy guesser, against a setter with one word. The setter chooses the weights.
            tasks = _tasks(job, length, board, missed)
            games = [Mix(task.unweighted(), {}, {task.words[0]: 1}, 0.0, 1.0) for task in tasks]
            return self._improve(job.started(), MixedStrategy(games, job.words.sha256), None)
        lengths = _checked_lengths(
            job.with_time(math.inf), resume.of_lengths(length), board, missed
        )
        return self._improve(job.with_time(job.limits.time_limit), resume, lengths)

    def _improve(self, job: Job, start: MixedStrategy, wanted: Lengths) -> MixedStrategy:
        self._records = [Record(mix) for mix in start.games]
        self._file = None if self._output is None else MixedFile(self._output, start.list_sha256)
        if self._file and self._file.better_than(start.games):
            advice = f"{argument('resume')} would go on from it"
            message = f"{path_name(self._file.path)!r} has an earlier run: {advice}"
            warnings.warn(message, ReprieveWarning, stacklevel=4)
        self._next_save = time.monotonic() + CHECKPOINT_SECONDS
        lengths, allowed = start.of_lengths(wanted).lengths, job.seconds_left()
        records = [one for one in self._records if one.task.length in lengths]
        records.sort(key=lambda one: one.task.difficulty)  # The easy leave their time.
        try:
            self._close_all(job, records)
            if math.inf > job.seconds_left() > _WORTH_RETURNING * allowed:
                self._close_all(job, records)
        except BaseException as error:
            self._save()
            if isinstance(error, MemoryError):
                raise ReprieveError("the system ran out of memory: set a lower limit") from None
            raise
        self._save()
        if self._file:
            kept = self._file.better_than(self._best().games)
            mention_kept((mix.task for mix in kept), self._file.path)
        best = self._best().made_from(job.words)
        best.list_sha256 = start.list_sha256  # A resumed run has only its own words of that list.
        return best.of_lengths(lengths)

    def _best(self) -> MixedStrategy:
        return MixedStrategy([record.certified() for record in self._records])

    def _close_all(self, job: Job, records: Sequence[Record]) -> None:
        for part, record in job.share([one for one in records if one.gap > self._gap]):
            if part.seconds_left():
                self._close(part.replace(watcher=partial(_report_bounds, job, record)), record)

    def _close(self, job: Job, record: Record) -> None:
        if record.upper == 1:
            _try_to_win_all(job, record)
        if record.gap > self._gap and job.seconds_left():
            Rounds(job, record, self._gap).run(partial(self._checkpoint, job, record))
        record.certified()
        job.report()

    def _checkpoint(self, job: Job, record: Record) -> None:
        began = time.monotonic()
        if began > self._next_save and job.seconds_left() > 4 * record.seconds_to_certify():
            self._save()
            taken = time.monotonic() - began
            self._next_save = time.monotonic() + max(CHECKPOINT_SECONDS, 10 * taken)

    def _save(self) -> None:
        if self._file:
            self._file.save(self._best().games)


def _report_bounds(job: Job, record: Record, _: Progress) -> None:
    job.report(record.task.length, stage="mix", bounds=(record.lower, record.upper))


def has_closed(gap: float, lower: float, upper: float) -> bool:
    return upper - lower <= max(gap, EXACT)


def _tasks(job: Job, length: Lengths, board: str | None, missed: str) -> list[Task]:
    """No setter would pick a word that the given letters spell."""
    tasks = tasks_for(job.words, job.goal, length, board, missed)
    if not (tasks := [task for task in tasks if BLANK in task.start.board]):
        raise ReprieveError("the given letters spell every word, so there is no game")
    return tasks


def _checked_lengths(job: Job, saved: MixedStrategy, board: str | None, missed: str) -> list[int]:
    """The lengths to go on with. What is asked for must be what was saved, and be true."""
    if board is not None or missed:
        asked = _tasks(job, saved.lengths, board, missed)
        if other := {task.start for task in asked} - {task.start for task in saved.tasks}:
            raise ReprieveError(f"the strategy does not start from {min(other)}")
        saved = saved.of_lengths({task.length for task in asked})
    for mix in saved.games:
        try:
            confirm(job, mix)
        except TooLittleMemoryError:
            raise
        except ReprieveError as flaw:
            raise ReprieveError(f"cannot go on with length {mix.task.length}: {flaw}") from None
    return saved.lengths


def _try_to_win_all(job: Job, record: Record) -> None:
    """Searches only until it is clear whether a fixed strategy wins every word."""
    task, outcome, _ = job.search(record.task, limit=1)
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
