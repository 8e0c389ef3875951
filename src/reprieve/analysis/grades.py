"""What grading finds: each game's review, and for each player what was skill and what was luck."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from reprieve.analysis.verdicts import Review
from reprieve.system.confidence import Z_95, interval, paired_interval

_MOST_IN_ALL_PAIRS = 10  # Of more players, each is compared with the first.


@dataclass(frozen=True, kw_only=True)
class GradedGame(Review):
    player: str | None
    line: int
    chance: float  # To win with best play, at the start.
    invalid: int  # The moves that were no guess.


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
    # Of its moves, which are its guesses and the invalid ones.
    invalid_share: float
    repeated_share: float
    impossible_share: float  # Letters that no candidate holds.


@dataclass(frozen=True)
class Comparison:
    """The first player's mean for a game less the second's, on the secrets that both played."""

    first: str | None
    second: str | None
    secrets: int
    won: float
    won_interval: tuple[float, float]  # Paired, at 95%.
    given_away: float
    given_away_interval: tuple[float, float]


@dataclass(frozen=True)
class Grades:
    games: list[GradedGame]  # In the order of the rows.
    players: list[PlayerGrade]  # In the order of their first games.
    skipped: list[SkippedRow]
    comparisons: list[Comparison]


def grades_of(games: list[GradedGame], skipped: list[SkippedRow]) -> Grades:
    by_player: dict[str | None, list[GradedGame]] = {}
    for game in games:
        by_player.setdefault(game.player, []).append(game)
    means = {player: _means_by_secret(own) for player, own in by_player.items()}
    names, comparisons = list(means), []
    is_crowd = len(names) > _MOST_IN_ALL_PAIRS
    for pair in [(names[0], one) for one in names[1:]] if is_crowd else combinations(names, 2):
        first, second = map(means.__getitem__, pair)
        if shared := [word for word in second if word in first]:
            won, lost = ([first[word][i] - second[word][i] for word in shared] for i in (0, 1))
            found = fmean(won), paired_interval(won), fmean(lost), paired_interval(lost)
            comparisons.append(Comparison(*pair, len(shared), *found))
    return Grades(games, list(map(_grade, by_player.values())), skipped, comparisons)


def _means_by_secret(games: Sequence[GradedGame]) -> dict[str, tuple[float, float]]:
    """The wins, and the chance given away. Games of one secret are no separate evidence."""
    by_secret: dict[str, list[GradedGame]] = {}
    for game in games:
        by_secret.setdefault(game.word, []).append(game)
    return {
        word: (fmean(game.result == "won" for game in same), fmean(map(_given_away, same)))
        for word, same in by_secret.items()
    }


def _grade(games: Sequence[GradedGame]) -> PlayerGrade:
    guesses = [guess for game in games for guess in game.guesses]
    won = sum(game.result == "won" for game in games)
    expected, invalid = math.fsum(game.chance for game in games), sum(g.invalid for g in games)
    moves, fresh = len(guesses) + invalid or 1, [one for one in guesses if one.verdict != "repeat"]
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
        invalid_share=invalid / moves,
        repeated_share=(len(guesses) - len(fresh)) / moves,
        impossible_share=sum(len(one.letter) == 1 and not one.could_hit for one in fresh) / moves,
    )


def _given_away(game: GradedGame) -> float:
    left = game.guesses[-1].chance_after if game.guesses else game.chance
    abandoned = left if game.result == "unfinished" else 0
    return math.fsum(guess.loss() for guess in game.guesses) + abandoned
