"""What the advisor answers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LetterAdvice:
    letter: str
    hit: float
    chance: float


@dataclass(frozen=True)
class Secret:
    word: str
    probability: float


@dataclass(frozen=True)
class Advice:
    """Every number is an estimate, from a model of what people pick. None is proved."""

    board: str
    missed: str
    lives_left: int
    letter: str | None  # None once the game is over.
    chance: float  # To win by following the advice from here.
    unlisted: float  # That the secret, or a word of it, is in none of the sources.
    letters: list[LetterAdvice]  # Best first.
    likeliest: list[Secret]
    clue_understood: bool | None  # None where there is no clue.
    hidden: int = 0  # The offensive secrets that `likeliest` leaves out.
