"""What fixed and mixed strategies share: they bring their own words and rules to a request."""

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Generic, Protocol, Self, TypeVar, cast

from reprieve.game import Goal, Position, Task
from reprieve.game.notation import read_position
from reprieve.system.errors import ReprieveError
from reprieve.words import Source, WordList, load_words, spelled, task_at
from reprieve.words.censor import Censor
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
        self.source: WordList | None = None  # Tells of the list that it was just made from.

    def made_from(self, words: WordList | None) -> Self:
        self.source = None if words is None else words.only([])  # It need not stay in memory.
        return self

    @property
    def inputs(self) -> tuple[str, ...]:
        return () if self.source is None else self.source.origin.files

    @cached_property
    def censor(self) -> Censor:
        if self.source is not None:
            return self.source.censor
        return Censor.of([word for task in self.tasks for word in task.words], self.spelling)

    def with_censor(self, uncensored: bool) -> Self:
        if not uncensored:
            return self
        same = copy.copy(self)
        same.censor = Censor(uncensored=True)
        return same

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
    uncensored: bool = False,
) -> tuple[WordList, Goal]:
    """None is an argument that was not given. Any that is given must agree with the strategy."""
    goal = (saved.goal if saved else Goal()).but(objective, lives)
    if saved is None:
        listed = load_words(
            "english" if words is None else cast(Source, words), uncensored=uncensored
        )
        return listed, goal.giving(given, listed.spelling)
    if goal.giving(given, saved.spelling) != saved.goal:
        raise ReprieveError(f"the strategy is for other rules: {saved.goal}")
    if words is None or isinstance(words, Saved):
        weights = {word: n for task in saved.tasks for word, n in task.weighted().items()}
        listed = WordList(list(weights), weights, saved.spelling, Report("the list"))
        return listed.with_censor(uncensored or saved.censor.uncensored), goal
    listed = spelled(words, saved.spelling).with_censor(uncensored)
    for task in saved.tasks:
        if task_at(listed, goal, task.start).words != task.words:
            raise ReprieveError(f"the strategy is for other words of length {task.length}")
    return listed, goal
