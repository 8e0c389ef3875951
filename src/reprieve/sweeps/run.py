"""Takes a sweep from what its folder has to the end, keeping each result as it comes."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from reprieve.engine import Job
from reprieve.game import Task
from reprieve.sweeps import worker
from reprieve.sweeps.cases import Case
from reprieve.sweeps.folder import Folder
from reprieve.sweeps.pieces import Done, Piece, SplitGame, WholeGame, whole
from reprieve.sweeps.pool import Pool

_HARD = 500  # The least `difficulty` that is worth splitting.
_THREADS_TO_SPLIT = 4  # For each hard case: its parts take up to three times as long as the whole.
_DENSE_LENGTH = 5  # Up to here each piece of the other objectives would fill the same dense tables.


class _Open(NamedTuple):
    case: Case
    number: int
    game: SplitGame | WholeGame


class Run:
    def __init__(self, job: Job, cases: Sequence[Case], folder: Folder) -> None:
        self._job, self._cases, self._folder = job, cases, folder
        self._time_limit, self._goes_on = job.limits.time_limit, job.cache
        self._open: list[_Open] = []
        self._unsettled: dict[str, Done] = {}  # To be solved again, and the better kept.
        for case in cases:
            for number in range(len(case.games)):
                if done := self._stored(case.piece(number)):
                    case.done[number] = done
        self._unwritten = [
            case for case in cases if case.is_finished and not folder.has_sound(case.strategy_name)
        ]

    @property
    def has_work(self) -> bool:
        return bool(self._unwritten) or not all(case.is_finished for case in self._cases)

    def finish(self, pool: Pool, split: str) -> None:
        self._open_games(split, pool.threads)
        while self._open or self._unwritten or pool.busy:
            # Work waits here until a thread is free, so that it leaves with the latest limit.
            while pool.busy < max(pool.threads, 1) and self._hand_out(pool):
                pass
            done = sum(case.is_finished for case in self._cases)
            self._job.report(stage="sweep", done=done, total=len(self._cases), running=pool.busy)
            if pool.busy:
                pool.wait()

    def _stored(self, piece: Piece) -> Done | None:
        done = self._folder.fetch(piece)
        if done and not (self._goes_on and done.settles(piece, self._time_limit)):
            self._unsettled[piece.name] = done
            return None
        return done

    def _store(self, piece: Piece, done: Done) -> Done:
        if earlier := self._unsettled.pop(piece.name, None):
            done = done.with_best_of(earlier)
        self._folder.keep(piece, done)
        return done

    def _open_games(self, split: str, threads: int) -> None:
        """Hardest first, so that no long one is left to run alone at the end."""
        games = [
            (case, number, tasks[0])
            for case in self._cases
            for number, tasks in enumerate(case.games)
            if number not in case.done
        ]
        games.sort(key=lambda game: -_effort(game[2]))
        hard = sum(task.difficulty >= _HARD for _, _, task in games)
        has_spare_threads = threads >= _THREADS_TO_SPLIT * hard
        for case, number, task in games:
            piece = case.piece(number)
            is_split = split == "always" or (
                split == "auto"
                and (
                    (has_spare_threads and _suits_splitting(task))
                    or self._folder.has_parts_of(piece.name)
                )
            )
            can_split = len(task.words) > 1 and len(piece.positions) == 1
            game = SplitGame(piece.name, task) if is_split and can_split else WholeGame(piece)
            self._open.append(_Open(case, number, game))
        for opened in list(self._open):
            self._close_if_done(opened)

    def _hand_out(self, pool: Pool) -> bool:
        """Whether there was anything to do."""
        for opened in self._open:
            if piece := opened.game.next_piece():
                if done := self._stored(piece):
                    self._take(opened, piece, done)
                else:
                    then = partial(self._keep, opened, piece)
                    pool.submit(piece.name, then, worker.solve, piece, self._time_limit)
                return True
        if not self._unwritten:
            return False
        case = self._unwritten.pop()
        shapes = whole(case.name, case.tasks)
        write = partial(self._folder.write, case.strategy_name)
        pool.submit(f"{case.name}.file", write, worker.render, shapes, case.outcomes())
        return True

    def _keep(self, opened: _Open, piece: Piece, done: Done) -> None:
        if isinstance(opened.game, SplitGame):
            done = self._store(piece, done)
        self._take(opened, piece, done)

    def _take(self, opened: _Open, piece: Piece, done: Done) -> None:
        opened.game.take(piece, done)
        self._close_if_done(opened)

    def _close_if_done(self, opened: _Open) -> None:
        case, number, game = opened
        if done := game.result(self._time_limit):
            self._folder.discard(case.strategy_name)  # It may be of a run with less time.
            case.done[number] = self._store(case.piece(number), done)
            self._open = [other for other in self._open if other is not opened]
            self._unwritten += [case] * case.is_finished


def _effort(task: Task) -> float:
    """Each life makes a search several times longer, and the other objectives are like 7 lives."""
    lives = min(task.goal.lives, 12) if task.goal.has_lives else 7
    return float(task.difficulty**4 * 4**lives)


def _suits_splitting(task: Task) -> bool:
    is_dense = not task.goal.has_lives and task.length <= _DENSE_LENGTH
    return task.difficulty >= _HARD and not is_dense
