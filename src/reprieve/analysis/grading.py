"""Many games through the one review, on all cores."""

import copy
import math
import unicodedata
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from reprieve.analysis.grades import GradedGame, Grades, SkippedRow, grades_of
from reprieve.analysis.reviews import Reviewer
from reprieve.analysis.rows import Row, whole_number_in
from reprieve.engine import Job
from reprieve.game import BLANK, Goal
from reprieve.game.guesses import read_secret
from reprieve.game.replies import read_moves
from reprieve.guessers.advisor import BYTES_TO_PREPARE, advisor_for, for_advice, has_advice
from reprieve.system.errors import ReprieveError, ReprieveWarning, argument, quoted
from reprieve.system.process_memory import TooLittleMemoryError
from reprieve.system.workers import worker_processes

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
    invalid: int
    category: str | None  # If the player was shown one.


_Result = GradedGame | SkippedRow


class _MismatchError(ReprieveError):
    """The games were played otherwise than the request says, so every grade would be wrong."""


def grade_rows(job: Job, rows: Iterable[Row], stated: Collection[str] = ()) -> Grades:
    """The time limit is for each game.

    A row's own `lives` and `given` hold for it. Those that the user has `stated` must agree.
    """
    job.goal.require_lives("grading")
    games, results = [], list[_Result]()
    for row in rows:
        try:
            games.append(_read(job, row, stated))
        except _MismatchError:
            raise
        except ReprieveError as error:
            results.append(SkippedRow(row.line, str(error)))
    _mention_namesakes(dict.fromkeys(game.player for game in games if game.player))
    # Games that begin alike have most of their work in common.
    games.sort(key=lambda game: (not game.is_listed, str(game.goal), len(game.word), game.guesses))
    for done, result in enumerate(_reviews(job, games), 1):
        results.append(result)
        job.report(stage="grade", done=done, total=len(games))
    results.sort(key=lambda result: result.line)
    graded = [result for result in results if isinstance(result, GradedGame)]
    return grades_of(graded, [result for result in results if isinstance(result, SkippedRow)])


def _read(job: Job, row: Row, stated: Collection[str]) -> _Game:
    if row.trouble:
        raise ReprieveError(row.trouble)
    spelling, player = job.words.spelling, row.fields.get("player", "")
    goal, secret = _goal_of(job, row, stated), read_secret(row.fields["word"], spelling)
    board = goal.start(secret).board
    moves = read_moves(row.fields["guesses"], board, spelling, secret)
    if not moves and BLANK in board:
        raise ReprieveError("it has no guesses")
    if not isinstance(player, str | int | float):
        raise ReprieveError(f"the player must be a name, not {quoted(player)}")
    name = " ".join(unicodedata.normalize("NFKC", str(player)).split())
    guesses, category = list(filter(None, moves)), str(row.fields.get("shown_category", ""))
    rest = secret in job.words, goal, moves.count(None), category or None
    return _Game(row.line, secret, guesses, name or None, *rest)


def _goal_of(job: Job, row: Row, stated: Collection[str]) -> Goal:
    fields, words = row.fields, job.words
    if (digest := fields.get("list_sha256")) and str(digest).lower() != words.sha256:
        raise _MismatchError(
            f"the game on line {row.line} was played on another list, or with other weights: give"
            f" {argument('words')} and its options as they were then"
        )
    goal = job.goal.with_rules(None, whole_number_in(row, "lives"))
    goal = goal.giving(fields.get("given"), words.spelling)
    for name in stated:
        if (own := getattr(goal, name)) != getattr(job.goal, name):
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


class _Reviewers:
    """One for each set of rules that the games have."""

    def __init__(self, job: Job) -> None:
        self.job, self._by_goal = job, dict[Goal, Reviewer]()

    def review(self, game: _Game) -> _Result:
        if game.goal not in self._by_goal:
            self._by_goal[game.goal] = Reviewer(self.job.replace(goal=game.goal))
        reviewer, start = self._by_goal[game.goal], game.goal.start(game.word)
        try:
            review = reviewer.review(game.word, game.guesses, category=game.category)
            if review.guesses or review.result == "won":  # The given letters may have won it.
                chance = review.guesses[0].chance_before if review.guesses else 1.0
            else:
                chance = reviewer.evaluator(game.word, None, game.category).chance_at(start)
        except TooLittleMemoryError:  # That is no fault of the row.
            raise
        except ReprieveError as error:
            return SkippedRow(game.line, str(error))
        return GradedGame(
            **vars(review), player=game.player, line=game.line, chance=chance, invalid=game.invalid
        )


def _reviews(job: Job, games: Sequence[_Game]) -> Iterator[_Result]:
    """In any order."""
    # A worker could have the advisor's language only by way of the cache.
    shared, spare = (
        [game for game in games if game.is_listed or job.cache],
        job.limits.memory_left(),
    )
    if not all(game.is_listed for game in shared):  # One worker may have to prepare the advisor.
        spare -= BYTES_TO_PREPARE
    most = len(shared) // _GAMES_FOR_A_WORKER, spare // _BYTES_FOR_A_WORKER
    if (count := min(job.limits.threads, *most)) > 1:
        limits = copy.copy(job.limits)
        limits.threads, limits.memory = (
            limits.threads // count,
            spare // count - _BYTES_BESIDE_A_SEARCH,
        )
        yield from _in_workers(job.replace(limits=limits, watcher=None), shared, count)
    yield from map(_Reviewers(job).review, games[len(shared) if count > 1 else 0 :])


def _in_workers(job: Job, games: Sequence[_Game], count: int) -> Iterator[_Result]:
    """Processes, as much of a review is Python."""
    batches, language = list(_batches(games, count)), job.words.spelling.language
    unlisted = [batch for batch in batches if not batch[0].is_listed]
    is_advised = any(has_advice(game.word, language) for batch in unlisted for game in batch)
    try:
        with worker_processes(count, partial(_start_worker, job)) as pool:
            preparing = pool.submit(_prepare_advisor if is_advised else list)
            listed = [pool.submit(_review_batch, batch) for batch in batches if batch[0].is_listed]
            later = []
            for future in as_completed([preparing, *listed]):
                if future is preparing:
                    later = [pool.submit(_review_batch, batch) for batch in unlisted]
                yield from future.result()
            for future in as_completed(later):
                yield from future.result()
    except BrokenExecutor:
        raise ReprieveError("a worker process died: has it enough memory?") from None


def _batches(games: Sequence[_Game], workers: int) -> Iterator[Sequence[_Game]]:
    """Each has one length, so that few workers need its tables."""
    most = min(math.ceil(len(games) / workers / _BATCHES_FOR_A_WORKER), _LARGEST_BATCH)
    for (is_listed, _), alike in groupby(games, lambda game: (game.is_listed, len(game.word))):
        group = list(alike)
        parts = math.ceil(len(group) / (most if is_listed else _LARGEST_UNLISTED_BATCH))
        size = math.ceil(len(group) / parts)
        yield from (group[start : start + size] for start in range(0, len(group), size))


_worker: _Reviewers  # In a worker process.


def _start_worker(job: Job) -> None:
    global _worker
    _worker = _Reviewers(job)


def _prepare_advisor() -> list[_Result]:
    """In one worker, before each of them would. A refusal comes again for each row."""
    with suppress(ReprieveError):
        advisor_for(for_advice(_worker.job))
    return []


def _review_batch(games: Sequence[_Game]) -> list[_Result]:
    return list(map(_worker.review, games))
