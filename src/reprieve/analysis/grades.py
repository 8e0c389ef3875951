"""What grading finds: each game's review, and for each player what was skill and what was luck."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reprieve.analysis.verdicts import Review
from reprieve.system.confidence import Z_95, interval


@dataclass(frozen=True, kw_only=True)
class GradedGame(Review):
    player: str | None
    line: int


@dataclass(frozen=True)
class SkippedRow:
    line: int
    reason: str


@dataclass(frozen=True)
class PlayerGrade:
    """`won` is `expected_wins`, less `wins_given_away`, plus `luck`."""

    player: str | None
    games: int
    won: int
    expected_wins: float  # Of perfect play, on words drawn for the same first boards.
    chance_lost: float  # Given away by the mean guess.
    best_share: float  # Of its guesses.
    wins_given_away: float  # By its guesses, and by leaving games unfinished.
    luck: float
    interval: tuple[float, float]  # Of the win rate, at 95%.
    given_away_margin: float | None  # Of `wins_given_away`, either way, at 95%. None for one game.
    guesses: int
    unfinished: int
    unlisted: int  # Games whose chances are estimates.
    proved: bool  # Whether every chance is.


@dataclass(frozen=True)
class Grades:
    games: list[GradedGame]  # In the order of the rows.
    players: list[PlayerGrade]  # In the order of their first games.
    skipped: list[SkippedRow]


def grades_of(games: list[GradedGame], skipped: list[SkippedRow]) -> Grades:
    by_player: dict[str | None, list[GradedGame]] = {}
    for game in games:
        by_player.setdefault(game.player, []).append(game)
    return Grades(games, list(map(_grade, by_player.values())), skipped)


def _grade(games: Sequence[GradedGame]) -> PlayerGrade:
    guesses = [guess for game in games for guess in game.guesses]
    won = sum(game.result == "won" for game in games)
    # Only the given letters can win a game with no guess.
    expected = math.fsum(game.guesses[0].chance_before if game.guesses else 1 for game in games)
    losses = list(map(_given_away, games))
    given_away, count = math.fsum(losses), len(games)
    spread = math.fsum((loss - given_away / count) ** 2 for loss in losses)
    return PlayerGrade(
        player=games[0].player,
        games=count,
        won=won,
        expected_wins=expected,
        chance_lost=math.fsum(guess.loss() for guess in guesses) / (len(guesses) or 1),
        best_share=sum(guess.verdict == "best" for guess in guesses) / (len(guesses) or 1),
        wins_given_away=given_away,
        luck=won - expected + given_away,
        interval=interval(won, count),
        given_away_margin=Z_95 * math.sqrt(spread * count / (count - 1)) if count > 1 else None,
        guesses=len(guesses),
        unfinished=sum(game.result == "unfinished" for game in games),
        unlisted=sum(not game.listed for game in games),
        proved=all(guess.proved for guess in guesses),
    )


def _given_away(game: Review) -> float:
    abandoned = game.guesses[-1].chance_after if game.result == "unfinished" else 0
    return math.fsum(guess.loss() for guess in game.guesses) + abandoned
