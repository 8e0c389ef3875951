"""Played games beside perfect play, and every letter's value in many positions."""

from collections.abc import Iterator, Sequence

from reprieve.analysis.grades import Comparison, GradedGame, Grades, PlayerGrade, SkippedRow
from reprieve.analysis.grading import grade_rows
from reprieve.analysis.logs import games_in, is_inspect_log
from reprieve.analysis.reviews import Reviewer
from reprieve.analysis.rows import Row, Rows
from reprieve.analysis.values import POSITIONS, PositionValues, values_of_row
from reprieve.analysis.verdicts import Review, ReviewedGuess, percent
from reprieve.play.setters import Setter
from reprieve.service.request import Request

__all__ = [
    "Comparison",
    "GradedGame",
    "Grades",
    "PlayerGrade",
    "PositionValues",
    "Review",
    "ReviewedGuess",
    "Rows",
    "SkippedRow",
    "is_inspect_log",
    "percent",
]


def review(request: Request, word: str, guesses: str | Sequence[str]) -> Review:
    return Reviewer(request.timed_job()).review(word, guesses, clue=request.clue)


def review_game(request: Request, game: Setter) -> Review:
    return Reviewer(request.job).review_game(game)


def grade(request: Request, logs: Sequence[Rows], encoding: str | None) -> Grades:
    """The time limit is for each game. Each log's lines are counted on from those before it."""
    stated = [name for name in ("lives", "given") if getattr(request, name) is not None]
    rows = list[Row]()
    for log in logs:
        before = max((row.line for row in rows), default=0)
        games = games_in(log, request.spelling, encoding)
        rows += (row._replace(line=before + row.line) for row in games)
    return grade_rows(request.job, rows, stated)


def values(
    request: Request, positions: Rows, encoding: str | None = None
) -> Iterator[PositionValues | SkippedRow]:
    """One for each row in turn. The time limit is for each."""
    job = request.job
    return (
        values_of_row(job, row) for row in POSITIONS.read(positions, request.spelling, encoding)
    )
