"""What fixed and mixed strategies share: they bring their own words and rules to a request."""

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import Generic, Protocol, Self, TypeVar

from reprieve.game import Position, Task
from reprieve.game.notation import read_position
from reprieve.system.errors import ReprieveError
from reprieve.words import WordList
from reprieve.words.censor import Censor
from reprieve.words.wordlist import Lengths, choose_lengths


class _HasTask(Protocol):
    @property
    def task(self) -> Task: ...


_Game = TypeVar("_Game", bound=_HasTask)


class Saved(Generic[_Game]):
    def __init__(self, games: Sequence[_Game], list_sha256: str | None = None) -> None:
        self.games: Sequence[_Game] = games  # One for each board that play starts from.
        self.goal, self.spelling = games[0].task.goal, games[0].task.spelling
        self.source: WordList | None = None  # Tells of the list that it was just made from.
        self.list_sha256 = list_sha256  # Of the whole list, of which it may have only a part.

    def made_from(self, words: WordList | None) -> Self:
        if words is not None:
            self.source = words.only([])  # It need not stay in memory.
            self.list_sha256 = words.sha256
        return self

    def with_games(self, games: Sequence[_Game]) -> Self:
        """Others of the same list."""
        other = copy.copy(self)
        other.games = games
        return other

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

    def word_list(self) -> WordList:
        """The words that it was made for, with their weights."""
        weights = {word: n for task in self.tasks for word, n in task.weighted().items()}
        words = WordList.as_spelled(list(weights), weights, self.spelling)
        return words.with_censor(self.censor.uncensored)

    @property
    def tasks(self) -> list[Task]:
        return [game.task for game in self.games]

    @property
    def lengths(self) -> list[int]:
        return sorted({game.task.length for game in self.games})

    def of_lengths(self, wanted: Lengths) -> Self:
        lengths = choose_lengths(self.lengths, wanted, "the strategy")
        return self.with_games([game for game in self.games if game.task.length in lengths])

    def game_for(self, position: Position) -> _Game:
        for game in self.games:
            if game.task.start == position:
                return game
        raise ReprieveError(f"the strategy does not start from {position}")

    def position(self, board: str, missed: str) -> Position:
        def is_listed(board: str) -> bool:
            return any(Position(board).candidates(task.words) for task in self.tasks)

        return self.goal.at(read_position(board, missed, self.lengths, self.spelling, is_listed))
