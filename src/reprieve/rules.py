"""The rules of the game: positions, and the setter's answers to a guess."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reprieve.errors import ReprieveError, one_of, whole_number
from reprieve.words.spelling import SHOWN

BLANK = "_"
DEFAULT_LIVES = 6
MAX_LIVES = 1_000_000
MAX_LETTERS = 64  # Different ones, among the candidates of a search.
OBJECTIVES = ("wins", "misses", "worst-case")


class Position(NamedTuple):
    """What the guesser has seen."""

    board: str  # With BLANK for each hidden letter.
    missed: str = ""  # In alphabetical order.

    def __str__(self) -> str:
        return f"{self.board} with {self.missed} missed" if self.missed else self.board

    @property
    def guessed(self) -> set[str]:
        return set(self.board + self.missed).difference(BLANK, SHOWN)

    def has_guessed(self, letter: str) -> bool:
        return letter in self.board or letter in self.missed

    def after_miss(self, letter: str) -> "Position":
        return Position(self.board, "".join(sorted(self.missed + letter)))

    def after_hit(self, letter: str, places: Iterable[int]) -> "Position":
        board = list(self.board)
        for place in set(places):
            if not 0 <= place < len(board):
                raise ReprieveError(f"the places are from 1 to {len(board)}")
            if board[place] != BLANK:
                raise ReprieveError(f"place {place + 1} already has {board[place]!r}")
            board[place] = letter
        return Position("".join(board), self.missed)

    def answers(self, letter: str, words: Sequence[str]) -> dict["Position", list[str]]:
        """Group words that fit here by where a guess leads, in the order of their first words."""
        text = "\n".join(words)
        hidden = set(text).difference(self.board, letter, "\n")
        boards = text.translate(dict.fromkeys(map(ord, hidden), BLANK)).split("\n")
        groups: dict[str, list[str]] = {}
        for board, word in zip(boards, words, strict=False):
            groups.setdefault(board, []).append(word)
        return {
            self.after_miss(letter) if board == self.board else Position(board, self.missed): group
            for board, group in groups.items()
        }

    def candidates(self, words: Iterable[str]) -> list[str]:
        """The words that fit. A revealed letter is in no blank, and nor is a space or a hyphen."""
        fitting = [word for word in words if len(word) == len(self.board)]
        for place, shown in enumerate(self.board):
            if shown != BLANK:
                fitting = [word for word in fitting if word[place] == shown]
        text = "".join(fitting)
        marks = "".join(mark for mark in SHOWN if mark in text)
        for letter in set(self.board + self.missed + marks) - {BLANK}:
            times = self.board.count(letter)
            fitting = [word for word in fitting if word.count(letter) == times]
        return fitting


def by_shape(words: Sequence[str]) -> dict[str, Sequence[str]]:
    """Words of one length by their blank board, which shows spaces, hyphens and the like."""
    if "".join(words).isalpha():
        return {BLANK * len(words[0]): words}
    text = "\n".join(words)
    hidden = dict.fromkeys(map(ord, set(text).difference(SHOWN, "\n")), BLANK)
    shapes: dict[str, list[str]] = {}
    for shape, word in zip(text.translate(hidden).split("\n"), words, strict=False):
        shapes.setdefault(shape, []).append(word)
    return dict(sorted(shapes.items(), key=lambda item: (-len(item[1]), item[0])))


@dataclass(frozen=True)
class Goal:
    """What the guesser plays for."""

    objective: str = "wins"
    lives: int = DEFAULT_LIVES

    def __post_init__(self) -> None:
        one_of("the objective", self.objective, OBJECTIVES)
        object.__setattr__(self, "lives", whole_number("lives", self.lives, 1, MAX_LIVES))

    def lives_left(self, position: Position) -> int:
        return self.lives - len(position.missed)

    def is_lost(self, position: Position) -> bool:
        """Only `wins` ends at the last life: the other objectives play every word to the end."""
        return self.objective == "wins" and self.lives_left(position) <= 0

    def result(self, position: Position) -> str:
        if self.is_lost(position):
            return "lost"
        return "unfinished" if BLANK in position.board else "won"

    def require_unfinished(self, position: Position) -> None:
        if BLANK not in position.board:
            raise ReprieveError(f"the game is over: {position.board} has no blank left")
        if self.is_lost(position):
            raise ReprieveError(
                f"the game is over: {len(position.missed)} missed, and the lives are {self.lives}"
            )

    def require_same(self, objective: str | None, lives: int | None) -> None:
        """For the rules of a saved strategy. None means that a rule was not asked for."""
        if Goal(objective or self.objective, self.lives if lives is None else lives) != self:
            raise ReprieveError(
                f"the strategy is for other rules: {self.objective}, {self.lives} lives"
            )

    def score(self, cost: int, weight: int) -> float:
        """A cost as a win rate, as mean misses, or as most misses."""
        if self.objective == "worst-case":
            return cost
        mean = cost / weight if weight else 0
        return 1 - mean if self.objective == "wins" else mean

    def total(self, costs: Iterable[int]) -> int:
        """The cost of several separate sets of words together."""
        return max(costs) if self.objective == "worst-case" else sum(costs)
