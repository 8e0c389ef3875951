"""One position to solve: the goal, and the words that fit."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TypeVar

from reprieve.game.goal import Goal
from reprieve.game.rules import BLANK, Position
from reprieve.game.spelling import Spelling

MOST_LISTED = 20
_FEW = 1000  # So few words are as quick to sort.

_Part = TypeVar("_Part")


@dataclass(frozen=True)
class Task:
    goal: Goal
    start: Position
    words: Sequence[str]  # The candidates, in alphabetical order.
    weights: Sequence[int]
    first: str = ""  # The letter that must be guessed first, if any.
    spelling: Spelling = field(default=Spelling(), compare=False)  # Of what users type about it.

    @property
    def length(self) -> int:
        return len(self.start.board)

    @property
    def weight(self) -> int:
        return sum(self.weights)

    @property
    def difficulty(self) -> float:
        """A rough guide: many words that crowd a few places are hard to tell apart."""
        return len(self.words) / float(1.5 ** self.start.board.count(BLANK))

    def weighted(self) -> dict[str, int]:
        return dict(zip(self.words, self.weights, strict=True))

    def unweighted(self) -> "Task":
        return replace(self, weights=[1] * len(self.words))

    def at(self, position: Position) -> "Task":
        """The same game, later on."""
        weights, words = self.weighted(), position.candidates(self.words)
        return Task(self.goal, position, words, [weights[w] for w in words], "", self.spelling)

    def after(self, letter: str) -> Iterator["Task"]:
        """One for each answer to a guess."""
        return self._parted(self.start.answers(letter, self.words))

    def once_asked(self) -> list["Task"]:
        """The ordinary games that follow once the `partial` letters are guessed, which is free."""
        return list(self._parted(self.start.once_asked(self.words)))

    def _parted(self, groups: dict[Position, list[str]]) -> Iterator["Task"]:
        weights = self.weighted()
        for position, words in groups.items():
            yield Task(self.goal, position, words, [weights[w] for w in words], "", self.spelling)

    def shown_again(self) -> dict[str, int]:
        """The `partial` letters that a blank may hide, each with the weight of those words."""
        times = {letter: self.start.board.count(letter) for letter in self.start.partial}
        found = Counter[str]()
        for word, weight in zip(self.words, self.weights, strict=True):
            found.update({letter: weight for letter, n in times.items() if word.count(letter) > n})
        return dict(sorted(found.items(), key=lambda item: (-item[1], item[0])))

    def hidden(self) -> str:
        """The letters in the blanks, word after word. The game is the same without the rest."""
        return "".join(self.words).translate(dict.fromkeys(map(ord, self.start.board)))

    def hits(self) -> dict[str, float]:
        """The chance that each letter in the blanks hits, in alphabetical order."""
        held: dict[str, int] = {}
        total, shown = self.weight, set(self.start.board)
        for word, weight in zip(self.words, self.weights, strict=True):
            for letter in set(word) - shown:
                held[letter] = held.get(letter, 0) + weight
        return {letter: held[letter] / total for letter in sorted(held)}

    def by_weight(self, weights: Sequence[int] = ()) -> Iterator[str]:
        """The weightiest first. Most callers stop early, so the first few are found apart."""
        everyone, weight = range(len(self.words)), (weights or self.weights).__getitem__
        first = heapq.nlargest(2 * MOST_LISTED, everyone, weight) if len(everyone) > _FEW else []
        yield from map(self.words.__getitem__, first)
        rest = sorted(everyone, key=weight, reverse=True)[len(first) :]
        yield from map(self.words.__getitem__, rest)


def by_length(tasks: Sequence[Task], parts: Iterable[_Part]) -> Iterator[list[_Part]]:
    """Gather the results of the tasks, each length's as soon as its last shape is done."""
    rest = iter(parts)
    for _, shapes in groupby(tasks, key=lambda task: task.length):
        yield [next(rest) for _ in shapes]
