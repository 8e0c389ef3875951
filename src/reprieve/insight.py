"""More about a position than its best letter: what each letter is worth, and what may be amiss."""

import re
from dataclasses import dataclass

from reprieve.engine import Progress
from reprieve.first_guesses import rank_tasks
from reprieve.hints import advise, reckoner_within
from reprieve.limits import Limits
from reprieve.rules import BLANK, Goal, Position
from reprieve.task import task_at
from reprieve.words import WordList

_MOST_DOUBTS = 3
_EXAMPLES = 4


@dataclass(frozen=True)
class LetterValue:
    """A strategy in hand reaches `chance`, and none can pass `most`."""

    letter: str
    chance: float
    most: float


@dataclass(frozen=True)
class LetterValues:
    to: str  # The chances are to "win" or, where no listed word fits, to "hit".
    letters: list[LetterValue]  # Best first.


@dataclass(frozen=True)
class Doubt:
    """But for the answer about `letter`, these words would fit."""

    letter: str
    words: list[str]


def letter_values(
    words: WordList,
    lives: int,
    position: Position,
    limits: Limits,
    progress: Progress | None = None,
    *,
    cache: bool,
) -> LetterValues:
    goal = Goal("wins", lives)
    goal.require_unfinished(position)
    task = task_at(words, goal, position)
    if not any(task.weights):
        chances, _ = reckoner_within(words, limits, cache=cache).reckon(position)
        return LetterValues("hit", [LetterValue(key, p, p) for key, p in chances.items()])
    hint = advise(task, limits.part(0.5), progress, cache=cache)
    assert hint.cost is not None
    assert hint.lower is not None
    values = []
    for opening in next(rank_tasks([task], words, limits, progress)):
        # The hint may come from the opening book, and know more than a hurried search.
        cost = min(opening.cost, hint.cost) if opening.letter == hint.letter else opening.cost
        lower = max(opening.lower, hint.lower)
        values.append(LetterValue(opening.letter, 1 - cost / hint.weight, 1 - lower / hint.weight))
    values.sort(key=lambda value: (-value.chance, value.letter != hint.letter))
    return LetterValues("win", values)


def is_unlisted(words: WordList, position: Position) -> bool:
    """Whether the board cannot be a listed word, nor a phrase of listed words."""
    if task_at(words, Goal(), position).words:
        return False
    parts = re.split("[ -]", position.board)
    return not all(
        task_at(words, Goal(), Position(part, "".join(position.guessed.difference(part)))).words
        for part in parts
        if len(part) > 1 or len(parts) == 1  # Few lists have "a" and "I".
    )


def doubts(words: WordList, position: Position) -> list[Doubt]:
    """For a position that `is_unlisted`: the answers that may have been slips, likeliest first."""
    found = []
    for letter in sorted(position.guessed):
        without = Position(
            position.board.replace(letter, BLANK), position.missed.replace(letter, "")
        )
        task = task_at(words, Goal(), without)
        if task.words:
            found.append((sum(task.weights), Doubt(letter, task.likeliest()[:_EXAMPLES])))
    found.sort(key=lambda pair: -pair[0])
    return [doubt for _, doubt in found[:_MOST_DOUBTS]]
