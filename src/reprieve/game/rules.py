"""The rules of the game: positions, and the setter's answers to a guess."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from reprieve.base.errors import ReprieveError
from reprieve.game.spelling import SHOWN

BLANK = "_"
MAX_LETTERS = 64  # Different ones, among the candidates of a search.


class Position(NamedTuple):
    """What the guesser has seen."""

    board: str  # With BLANK for each hidden letter.
    missed: str = ""  # In alphabetical order.

    def __str__(self) -> str:
        return f"{self.board} with {self.missed} missed" if self.missed else self.board

    @property
    def guessed(self) -> set[str]:
        return set(self.board + self.missed).difference(BLANK, SHOWN)

    def of_part(self, part: str) -> "Position":
        """One word of a phrase, as a game of its own."""
        return Position(part, "".join(sorted(self.guessed.difference(part))))

    def has_guessed(self, letter: str) -> bool:
        return letter in self.board or letter in self.missed

    def after_miss(self, letter: str) -> "Position":
        return Position(self.board, "".join(sorted(self.missed + letter)))

    def after(self, letter: str, places: Collection[int]) -> "Position":
        """A guess, and the places from 0 where it is. With none it is a miss."""
        board = list(self.board)
        for place in set(places):
            if not 0 <= place < len(board):
                raise ReprieveError(f"the places are from 1 to {len(board)}")
            if board[place] != BLANK:
                raise ReprieveError(f"place {place + 1} already has {board[place]!r}")
            board[place] = letter
        return Position("".join(board), self.missed) if places else self.after_miss(letter)

    def hidden_in(self, words: Iterable[str]) -> str:
        """The letters in the blanks of words that fit here, in alphabetical order."""
        return "".join(sorted(set("".join(words)).difference(self.board)))

    def answers(self, letter: str, words: Sequence[str]) -> dict["Position", list[str]]:
        """Group words that fit here by where a guess leads, in the order of their first words."""
        return {
            self.after_miss(letter) if board == self.board else Position(board, self.missed): group
            for board, group in _by_board(words, self.board + letter).items()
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
    shapes = _by_board(words, SHOWN)
    return dict(sorted(shapes.items(), key=lambda item: (-len(item[1]), item[0])))


def _by_board(words: Sequence[str], shown: str) -> dict[str, list[str]]:
    """Words by how they look with a blank for each mark that is not `shown`."""
    text = "\n".join(words)
    hidden = dict.fromkeys(map(ord, set(text).difference(shown, "\n")), BLANK)
    groups: dict[str, list[str]] = {}
    for board, word in zip(text.translate(hidden).split("\n"), words, strict=False):
        groups.setdefault(board, []).append(word)
    return groups
