"""What the guessers answer."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reprieve.engine.results import Best
from reprieve.game import Task


@dataclass(frozen=True)
class LetterValue:
    """The play in hand reaches `chance` after this letter, and none can pass `most`."""

    letter: str
    hit: float  # The chance that the secret has it.
    chance: float
    most: float = 1.0


@dataclass(frozen=True)
class LetterValues:
    to: str  # The chances are to "win" or, where no listed word fits, to "hit".
    letters: list[LetterValue]  # Best first.

    @property
    def proved(self) -> bool:
        return self.to == "win" and all(one.chance == one.most for one in self.letters)


@dataclass(frozen=True)
class Part:
    """One word of a board. With no candidates, `likeliest` has the model's unlisted words."""

    board: str
    candidates: int
    likeliest: list[str]
    hidden: int = 0


@dataclass(frozen=True)
class Hint:
    """The best letter if the word is listed. `cost` and `lower` count from this position on."""

    board: str
    missed: str
    lives_left: int
    candidates: int
    weight: int
    letter: str
    method: str  # "exact", "bounded" (out of time), "model" (no listed word fits) or "mixed".
    cost: int | None  # None for the last two.
    lower: int | None
    chance: float | None  # To win with the strategy in hand; None for the other objectives.
    likeliest: list[str]
    hidden: int  # The offensive words that `likeliest` leaves out.
    parts: list[Part] = field(default_factory=list)  # What the model made of each word.
    probabilities: dict[str, float] = field(default_factory=dict)  # What a mix drew from.
    partial_fits: int = (
        0  # If no word fits: those that would, were letters shown in one place only.
    )

    @property
    def proved(self) -> bool:
        return self.method == "exact"


def hint_of(
    task: Task,
    letter: str,
    method: str,
    likeliest: tuple[list[str], int],
    best: Best | None = None,
    **more: Any,
) -> Hint:
    goal, weight = task.goal, task.weight
    return Hint(
        board=task.start.board,
        missed=goal.missed(task.start),
        lives_left=goal.lives_left(task.start),
        candidates=len(task.words),
        weight=weight,
        letter=letter,
        method=method,
        cost=best.cost if best else None,
        lower=best.lower if best else None,
        chance=goal.score(best.cost, weight) if best and goal.has_lives and weight else None,
        likeliest=likeliest[0],
        hidden=likeliest[1],
        **more,
    )


class Fitting(NamedTuple):
    """Words that fit a board."""

    words: list[str]
    weights: list[float]
    offensive: set[str]


# A frozen one is far slower to make, and `find` makes many.
@dataclass(slots=True, unsafe_hash=True)
class Secret:
    word: str
    probability: float


@dataclass(slots=True, unsafe_hash=True)
class LikelySecret(Secret):
    known: bool  # If not, the letter model has made it up, or a word of it.


@dataclass(frozen=True)
class Advice:
    """The best letter against a person. Every number is an estimate, and none is proved."""

    board: str
    missed: str
    lives_left: int
    letter: str | None  # None once the game is over.
    chance: float  # To win by following the advice from here.
    unlisted: float  # That the secret, or a word of it, is in none of the sources.
    letters: list[LetterValue]  # Best first.
    likeliest: list[LikelySecret]
    clue_understood: bool | None  # None where there is no clue.
    hidden: int  # The offensive secrets that `likeliest` leaves out.
    reason: str | None  # Why this letter, where another is likelier to hit.
    partial_fits: int = 0  # As in a hint.
