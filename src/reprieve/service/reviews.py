"""Played games beside perfect play, and every letter's value in many positions."""

from collections.abc import Iterator, Sequence

from reprieve.analysis.grades import GradedGame, Grades, PlayerGrade, SkippedRow
from reprieve.analysis.grading import GAMES, grade_rows
from reprieve.analysis.reviews import Reviewer
from reprieve.analysis.rows import Rows
from reprieve.analysis.values import POSITIONS, PositionValues, values_of_row
from reprieve.analysis.verdicts import Review, ReviewedGuess, percent
from reprieve.play.setters import Setter
from reprieve.service.request import Request

__all__ = [
    "GradedGame",
    "Grades",
    "PlayerGrade",
    "PositionValues",
    "Review",
    "ReviewedGuess",
    "Rows",
    "SkippedRow",
    "percent",
]


def review(request: Request, word: str, guesses: str | Sequence[str]) -> Review:
    return Reviewer(request.timed_job()).review(word, guesses, clue=request.clue)


def review_game(request: Request, game: Setter) -> Review:
    return Reviewer(request.job).review_game(game)


def grade(request: Request, games: Rows, encoding: str | None) -> Grades:
    """The time limit is for each game."""
    stated = [name for name in ("lives", "given") if getattr(request, name) is not None]
    return grade_rows(request.job, GAMES.read(games, request.spelling, encoding), stated)


def values(
    request: Request, positions: Rows, encoding: str | None = None
) -> Iterator[PositionValues | SkippedRow]:
    """One for each row in turn. The time limit is for each."""
    job = request.job
    return (
        values_of_row(job, row) for row in POSITIONS.read(positions, request.spelling, encoding)
    )
