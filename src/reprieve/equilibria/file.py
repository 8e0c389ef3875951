"""The file of a mixed strategy. docs/equilibrium.md describes the format."""

from collections.abc import Iterator, Sequence
from typing import Any

from reprieve.equilibria.mix import Mix, Spot
from reprieve.game import Goal, Spelling, Task
from reprieve.strategy import document
from reprieve.strategy.document import MIXED, are, field, require, to_json
from reprieve.system.errors import ReprieveError, quoted
from reprieve.system.odds import Odds
from reprieve.system.version import provenance
from reprieve.words.wordlist import MAX_TOTAL_WEIGHT

KIND = document.file_kind(MIXED)


def pieces(mixes: Sequence[Mix], list_sha256: str | None) -> Iterator[str]:
    task = mixes[0].task
    rules = {"lives": task.goal.lives, "provenance": provenance(list_sha256)}
    return document.pieces(MIXED, rules, task, "games", map(_section, mixes))


def _section(mix: Mix) -> document.Section:
    return document.Section(
        mix.task.start,
        {"lower": mix.lower, "upper": mix.upper},
        {"words": list(mix.task.words), "secrets": mix.secrets},
        (to_json([*spot, odds]) for spot, odds in mix.moves.items()),
    )


def parse(loaded: document.Document) -> list[Mix]:
    """Checks the form of the file. Only `verify` can check its bounds."""
    return loaded.parse(MIXED, _mixes)


def _mixes(fields: object) -> list[Mix]:
    goal = document.goal_of("wins", fields)
    spelling = document.spelling_of(fields)
    games = [_mix(goal, spelling, game) for game in field(fields, "games", list)]
    boards = {mix.task.start.board for mix in games}
    require(len(boards) == len(games) > 0, "it must have one game for each board")
    return sorted(games, key=lambda mix: mix.task.length)


def _mix(goal: Goal, spelling: Spelling, game: Any) -> Mix:
    start, words = document.start_and_words(goal, game)
    goal.require_unfinished(start)
    secrets = field(game, "secrets", dict)
    require(_are_odds(secrets), "the setter's odds must be whole numbers from 1")
    require(set(secrets) <= set(words), "the setter has a word that is not listed")
    bounds = game.get("lower"), game.get("upper")
    require(
        all(type(bound) in (int, float) and 0 <= bound <= 1 for bound in bounds),
        "its bounds must be numbers from 0 to 1",
    )
    task = Task(goal, start, words, [1] * len(words), spelling=spelling)
    return Mix(task, _moves(field(game, "moves", list)), secrets, *map(float, bounds))


def _moves(rows: list[Any]) -> dict[Spot, Odds]:
    moves: dict[Spot, Odds] = {}
    for row in rows:
        if type(row) is not list or list(map(type, row)) != [str, str, int, dict]:
            raise ReprieveError(f"the move {quoted(row)} is not a board, letters, lives and odds")
        spot, odds = Spot(*row[:3]), row[3]
        if not _are_odds(odds) or not set(odds) <= set(spot.possible):
            raise ReprieveError(f"the move {quoted(row)} must give odds from 1 to possible letters")
        if spot in moves:
            raise ReprieveError(f"it has two moves for {quoted(row[:3])}")
        moves[spot] = odds
    return moves


def _are_odds(odds: dict[str, Any]) -> bool:
    values = odds.values()
    return are(int, values) and min(values, default=0) > 0 and sum(values) <= MAX_TOTAL_WEIGHT
