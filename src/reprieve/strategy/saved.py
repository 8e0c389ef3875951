"""What fixed and mixed strategies share: they bring their own words and rules to a request."""

import copy
from collections.abc import Sequence
from typing import Any, Generic, Protocol, Self, TypeVar, cast

from reprieve.base.errors import ReprieveError
from reprieve.game import Goal, Position, Task
from reprieve.game.notation import read_position
from reprieve.words import Source, WordList, load_words, spelled, task_at
from reprieve.words.report import Report
from reprieve.words.wordlist import Lengths, choose_lengths


class _HasTask(Protocol):
    @property
    def task(self) -> Task: ...


_Game = TypeVar("_Game", bound=_HasTask)


class Saved(Generic[_Game]):
    def __init__(self, games: Sequence[_Game], kind: type[_Game], maker: str) -> None:
        if not (isinstance(games, list) and games and isinstance(games[0], kind)):
            raise ReprieveError(f"a {type(self).__name__} comes from `{maker}`, or from its `load`")
        self.games: Sequence[_Game] = games  # One for each board that play starts from.
        self.goal, self.spelling = games[0].task.goal, games[0].task.spelling

    @property
    def tasks(self) -> list[Task]:
        return [game.task for game in self.games]

    @property
    def lengths(self) -> list[int]:
        return sorted({game.task.length for game in self.games})

    def of_lengths(self, wanted: Lengths) -> Self:
        lengths = choose_lengths(self.lengths, wanted, "the strategy")
        part = copy.copy(self)
        part.games = [game for game in self.games if game.task.length in lengths]
        return part

    def game_for(self, position: Position) -> _Game:
        for game in self.games:
            if game.task.start == position:
                return game
        raise ReprieveError(f"the strategy does not start from {position}")

    def position(self, board: str, missed: str) -> Position:
        def is_listed(board: str) -> bool:
            return any(Position(board).candidates(task.words) for task in self.tasks)

        return self.goal.at(read_position(board, missed, self.lengths, self.spelling, is_listed))


def words_and_goal(
    words: Source | Saved[Any] | None,
    objective: str | None,
    lives: int | None,
    saved: Saved[Any] | None,
    given: object = None,
) -> tuple[WordList, Goal]:
    """None is an argument that was not given. Any that is given must agree with the strategy."""
    goal = (saved.goal if saved else Goal()).but(objective, lives)
    if saved is None:
        listed = load_words("english" if words is None else cast(Source, words))
        return listed, goal.giving(given, listed.spelling)
    if goal.giving(given, saved.spelling) != saved.goal:
        raise ReprieveError(f"the strategy is for other rules: {saved.goal}")
    if words is None or isinstance(words, Saved):
        weights = {word: n for task in saved.tasks for word, n in task.weighted().items()}
        return WordList(list(weights), weights, saved.spelling, Report("the list")), goal
    listed = spelled(words, saved.spelling)
    for task in saved.tasks:
        if task_at(listed, goal, task.start).words != task.words:
            raise ReprieveError(f"the strategy is for other words of length {task.length}")
    return listed, goal
