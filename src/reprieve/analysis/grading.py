"""Many games through the one review, on all cores."""

import copy
import math
import os
import signal
import threading
import time
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from reprieve.analysis.grades import GradedGame, Grades, SkippedRow, grades_of
from reprieve.analysis.reviews import Judged, review_game
from reprieve.analysis.rows import Form, Row, whole_number_in
from reprieve.engine import Solver
from reprieve.game import BLANK, Goal
from reprieve.game.guesses import read_guesses, read_secret
from reprieve.guessers.advisor import BYTES_TO_PREPARE, advisor_for, for_advice, has_advice
from reprieve.system import machine
from reprieve.system.errors import ARGUMENT_FORM, ReprieveError, ReprieveWarning, argument, quoted
from reprieve.system.process_memory import TooLittleMemoryError

GAMES = Form(
    {
        "word": ["secret", "secret_word", "answer", "target", "solution"],
        "guesses": ["guess", "moves", "guessed", "guessed_letters", "letters"],
        "player": ["bot", "model", "agent", "name"],
        "lives": [],
        "given": [],
        "list_sha256": [],
    },
    needed=["word", "guesses"],
    runs_on="guesses",
)

Tally = Callable[[int, int], object]  # Gets the games done, and all games.

_GAMES_FOR_A_WORKER = 30  # With fewer it would not repay its start.
_BYTES_FOR_A_WORKER, _BYTES_BESIDE_A_SEARCH = 500 << 20, 250 << 20
_BATCHES_FOR_A_WORKER = 4
_LARGEST_BATCH = 250
_LARGEST_UNLISTED_BATCH = 5  # They are slow, and share nothing.


class _Game(NamedTuple):
    line: int
    word: str
    guesses: list[str]
    player: str | None
    is_listed: bool
    goal: Goal


_Result = GradedGame | SkippedRow
_JudgedByGoal = defaultdict[Goal, Judged]
_worker: tuple[Solver, _JudgedByGoal]  # In a worker process.


class _MismatchError(ReprieveError):
    """The games were played otherwise than the request says, so every grade would be wrong."""


def grade_rows(
    solver: Solver, rows: Iterable[Row], tally: Tally | None = None, stated: Collection[str] = ()
) -> Grades:
    """The time limit is for each game.

    A row's own `lives` and `given` hold for it. Those that the user has `stated` must agree.
    """
    solver.goal.require_lives("grading")
    games, results = [], list[_Result]()
    for row in rows:
        try:
            games.append(_read(solver, row, stated))
        except _MismatchError:
            raise
        except ReprieveError as error:
            results.append(SkippedRow(row.line, str(error)))
    _mention_namesakes(dict.fromkeys(game.player for game in games if game.player))
    # Games that begin alike have most of their work in common.
    games.sort(key=lambda game: (not game.is_listed, str(game.goal), len(game.word), game.guesses))
    for done, result in enumerate(_reviews(solver, games), 1):
        results.append(result)
        if tally:
            tally(done, len(games))
    results.sort(key=lambda result: result.line)
    graded = [result for result in results if isinstance(result, GradedGame)]
    return grades_of(graded, [result for result in results if isinstance(result, SkippedRow)])


def _read(solver: Solver, row: Row, stated: Collection[str]) -> _Game:
    if row.trouble:
        raise ReprieveError(row.trouble)
    spelling, player = solver.words.spelling, row.fields.get("player", "")
    goal, secret = _goal_of(solver, row, stated), read_secret(row.fields["word"], spelling)
    board = goal.start(secret).board
    guesses = read_guesses(row.fields["guesses"], board, spelling)
    if not guesses and BLANK in board:
        raise ReprieveError("it has no guesses")
    if not isinstance(player, str | int | float):
        raise ReprieveError(f"the player must be a name, not {quoted(player)}")
    name = " ".join(unicodedata.normalize("NFKC", str(player)).split())
    return _Game(row.line, secret, guesses, name or None, secret in solver.words, goal)


def _goal_of(solver: Solver, row: Row, stated: Collection[str]) -> Goal:
    fields, words = row.fields, solver.words
    if (digest := fields.get("list_sha256")) and str(digest).lower() != words.sha256:
        raise _MismatchError(
            f"the game on line {row.line} was played on another list, or with other weights: give"
            f" {argument('words')} and its options as they were then"
        )
    goal = solver.goal.but(None, whole_number_in(row, "lives"))
    goal = goal.giving(fields.get("given"), words.spelling)
    for name in stated:
        if (own := getattr(goal, name)) != getattr(solver.goal, name):
            raise _MismatchError(
                f"the game on line {row.line} was played with {name} {quoted(own)}:"
                f" leave out {argument(name)}"
            )
    return goal


def _mention_namesakes(players: Iterable[str]) -> None:
    """They may be one person, or two versions of a bot."""
    seen: dict[str, str] = {}
    for player in players:
        other = seen.setdefault("".join(filter(str.isalnum, player.casefold())) or player, player)
        if other != player:
            message = f"{quoted(other)} and {quoted(player)} are graded as two players"
            warnings.warn(message, ReprieveWarning, stacklevel=4)


def _reviews(solver: Solver, games: Sequence[_Game]) -> Iterator[_Result]:
    """In any order."""
    limits, judged = solver.limits, _JudgedByGoal(Judged)
    # A worker could have the advisor's language only by way of the cache.
    shared = [game for game in games if game.is_listed or solver.cache]
    spare = limits.memory_left()
    if not all(game.is_listed for game in shared):  # One worker may have to prepare the advisor.
        spare -= BYTES_TO_PREPARE
    workers = min(limits.threads, len(shared) // _GAMES_FOR_A_WORKER, spare // _BYTES_FOR_A_WORKER)
    if workers > 1:
        yield from _in_workers(solver, shared, workers, spare)
    for game in games[len(shared) if workers > 1 else 0 :]:
        yield _review(solver, judged, game)


def _review(solver: Solver, judged: _JudgedByGoal, game: _Game) -> _Result:
    try:
        review = review_game(
            solver.but(goal=game.goal), game.word, game.guesses, judged=judged[game.goal]
        )
    except TooLittleMemoryError:  # That is no fault of the row.
        raise
    except ReprieveError as error:
        return SkippedRow(game.line, str(error))
    return GradedGame(**vars(review), player=game.player, line=game.line)


def _in_workers(
    solver: Solver, games: Sequence[_Game], workers: int, memory: int
) -> Iterator[_Result]:
    """Processes, as much of a review is Python. Those of loky need no `__main__` guard."""
    from loky import ProcessPoolExecutor

    limits = copy.copy(solver.limits)
    limits.threads, limits.memory = (
        limits.threads // workers,
        memory // workers - _BYTES_BESIDE_A_SEARCH,
    )
    plain = solver.but(limits=limits, progress=None, learning=None)
    setup = plain, ARGUMENT_FORM.get(), os.getpid()
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=setup)
    try:
        batches = list(_batches(games, workers))
        unlisted = [batch for batch in batches if not batch[0].is_listed]
        language = solver.words.spelling.language
        is_advised = any(has_advice(game.word, language) for batch in unlisted for game in batch)
        with machine.blocking_interrupts():  # The first piece of work starts the workers.
            preparing = pool.submit(_prepare_advisor if is_advised else list)
        futures = [pool.submit(_review_batch, batch) for batch in batches if batch[0].is_listed]
        later = []
        for future in as_completed([preparing, *futures]):
            if future is preparing:
                later = [pool.submit(_review_batch, batch) for batch in unlisted]
            yield from future.result()
        for future in as_completed(later):
            yield from future.result()
    except BrokenExecutor:
        raise ReprieveError("a worker process died: has it enough memory?") from None
    finally:
        pool.shutdown(kill_workers=True)


def _prepare_advisor() -> list[_Result]:
    """In one worker, before each of them would. A refusal comes again for each row."""
    with suppress(ReprieveError):
        advisor_for(for_advice(_worker[0]))
    return []


def _batches(games: Sequence[_Game], workers: int) -> Iterator[Sequence[_Game]]:
    """Each has one length, so that few workers need its tables."""
    most = min(math.ceil(len(games) / workers / _BATCHES_FOR_A_WORKER), _LARGEST_BATCH)
    for (is_listed, _), alike in groupby(games, lambda game: (game.is_listed, len(game.word))):
        group = list(alike)
        parts = math.ceil(len(group) / (most if is_listed else _LARGEST_UNLISTED_BATCH))
        size = math.ceil(len(group) / parts)
        yield from (group[start : start + size] for start in range(0, len(group), size))


def _start_worker(solver: Solver, argument_form: str, parent: int) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends it.
    ARGUMENT_FORM.set(argument_form)
    _worker = solver, _JudgedByGoal(Judged)
    threading.Thread(target=_leave_with, args=[parent], daemon=True).start()


def _leave_with(parent: int) -> None:
    """A parent that is killed cannot end its workers."""
    first = os.getppid()  # It changes at once, even if nobody has yet waited for the parent.
    while os.getppid() == first and machine.is_running(parent):
        time.sleep(1)
    os._exit(1)


def _review_batch(games: Sequence[_Game]) -> list[_Result]:
    return [_review(*_worker, game) for game in games]
