"""The rules of the game: positions, and the setter's answers to a guess."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from reprieve.game.spelling import MAX_LENGTH, SHOWN
from reprieve.game.spelling import MAX_LETTERS as MAX_LETTERS
from reprieve.system.errors import ReprieveError

BLANK = "_"
HINT = "?"  # As a move: a letter is shown, for a life.
_NO_LETTERS = frozenset(BLANK + SHOWN)
_FEW_WORDS = 4  # For more, it pays to set up a translation of them all.


class Position(NamedTuple):
    """What the guesser has seen."""

    board: str  # With BLANK for each hidden letter.
    missed: str = ""  # In alphabetical order. Given letters that the secret lacks are among them.
    tried: tuple[str, ...] = ()  # Whole words that were wrong, in alphabetical order.
    partial: str = ""  # Letters that are shown but not guessed, and so may be in blanks too.

    def __str__(self) -> str:
        wrong = ", ".join(filter(None, (self.missed, *self.tried)))
        return f"{self.board} with {wrong} missed" if wrong else self.board

    @classmethod
    def start(cls, secret: str, given: str = "") -> "Position":
        """Before the first guess, with the `given` letters answered."""
        return cls(blank_board(secret, given), "".join(g for g in given if g not in secret))

    @property
    def guessed(self) -> set[str]:
        return set(self.board + self.missed).difference(_NO_LETTERS, self.partial)

    def partly_shown(self, guessed: str = "") -> "Position":
        """As in a game that uncovers single places. Only `guessed` letters are shown everywhere."""
        letters = set(self.board).difference(_NO_LETTERS, guessed) if BLANK in self.board else ()
        return self._replace(partial="".join(sorted(letters)))

    def once_asked(self, words: Sequence[str]) -> dict["Position", list[str]]:
        """Group words that fit here by their boards once every `partial` letter is guessed."""
        groups = _by_board(words, self.board).items()
        return {Position(board, self.missed, self.tried): group for board, group in groups}

    def require_playable(self) -> None:
        """A phrase may be longer than any word, but none of its words may."""
        if len(self.board) > MAX_LENGTH:
            size = max(map(len, re.split(f"[{re.escape(SHOWN)}]", self.board)))
            if size > MAX_LENGTH:
                raise ReprieveError(f"a word has at most {MAX_LENGTH} letters, and this has {size}")

    def of_part(self, part: str) -> "Position":
        """One word of a phrase, as a game of its own."""
        tried = self.tried if part == self.board else ()
        partial = "".join(letter for letter in self.partial if letter in part)
        return Position(part, "".join(sorted(self.guessed.difference(part))), tried, partial)

    def has_guessed(self, guess: str) -> bool:
        if len(guess) > 1:
            return guess in self.tried
        return (guess in self.board and guess not in self.partial) or guess in self.missed

    def after_miss(self, letter: str) -> "Position":
        return Position(self.board, "".join(sorted(self.missed + letter)), self.tried, self.partial)

    def after_wrong_word(self, word: str) -> "Position":
        return Position(self.board, self.missed, tuple(sorted({*self.tried, word})), self.partial)

    def after_hint(self, secret: str) -> "Position":
        """The first hidden letter is shown. Its life is spent as on a word that no list has."""
        shown = self.reply(secret[self.board.index(BLANK)], secret)
        return shown.after_wrong_word(f"{HINT}{len(self.tried)}")

    def reply(self, guess: str, secret: str) -> "Position":
        """An honest setter's answer to a letter or a whole word. A repeat changes nothing."""
        if self.has_guessed(guess):
            return self
        if len(guess) > 1:
            return self._showing(secret) if guess == secret else self.after_wrong_word(guess)
        if guess not in secret:
            return self.after_miss(guess)
        places = zip(secret, self.board, strict=True)
        return self._showing("".join([guess if own == guess else shown for own, shown in places]))

    def _showing(self, board: str) -> "Position":
        return Position(board, self.missed, self.tried)

    def after(self, letter: str, places: Collection[int]) -> "Position":
        """A guess, and the places from 0 where it is. With none it is a miss."""
        board = list(self.board)
        for place in set(places):
            if not 0 <= place < len(board):
                raise ReprieveError(f"the places are from 1 to {len(board)}")
            if board[place] != BLANK:
                raise ReprieveError(f"place {place + 1} already has {board[place]!r}")
            board[place] = letter
        return self._showing("".join(board)) if places else self.after_miss(letter)

    def hidden_in(self, words: Iterable[str]) -> str:
        """The letters in the blanks of words that fit here, in alphabetical order."""
        return "".join(sorted(set("".join(words)).difference(self.board)))

    def answers(self, guess: str, words: Sequence[str]) -> dict["Position", list[str]]:
        """Group words that fit here by where a guess leads, in the order of their first words."""
        if len(guess) > 1:
            right, wrong = self._showing(guess), self.after_wrong_word(guess)
            groups: dict[Position, list[str]] = {}
            for word in words:
                groups.setdefault(right if word == guess else wrong, []).append(word)
            return groups
        before, missed, tried, _ = self
        return {
            self.after_miss(guess) if board == before else Position(board, missed, tried): group
            for board, group in _by_board(words, before + guess).items()
        }

    def candidates(self, words: Iterable[str]) -> list[str]:
        """The words that fit. A revealed letter is in no blank, and nor is a space or a hyphen."""
        fitting = [word for word in words if len(word) == len(self.board)]
        for place, shown in enumerate(self.board):
            if shown != BLANK:
                fitting = [word for word in fitting if word[place] == shown]
        text = "".join(fitting)
        marks = "" if text.isalpha() else "".join(mark for mark in SHOWN if mark in text)
        for letter in set(self.board + self.missed + marks).difference(BLANK, self.partial):
            times = self.board.count(letter)
            fitting = [word for word in fitting if word.count(letter) == times]
        return [word for word in fitting if word not in self.tried] if self.tried else fitting


def is_hit(guess: str, secret: str) -> bool:
    return guess in secret if len(guess) == 1 else guess == secret


def blank_board(word: str, given: str = "") -> str:
    return "".join([mark if mark in SHOWN or mark in given else BLANK for mark in word])


def by_shape(words: Sequence[str], given: str = "") -> dict[str, Sequence[str]]:
    """Words of one length by their first board, which shows punctuation and `given` letters."""
    if not given and "".join(words).isalpha():
        return {BLANK * len(words[0]): words}
    shapes = _by_board(words, SHOWN + given)
    return dict(sorted(shapes.items(), key=lambda item: (-len(item[1]), item[0])))


def _by_board(words: Sequence[str], shown: str) -> dict[str, list[str]]:
    """Words by how they look with a blank for each mark that is not `shown`."""
    groups: dict[str, list[str]] = {}
    if len(words) <= _FEW_WORDS:
        for word in words:
            board = "".join([mark if mark in shown else BLANK for mark in word])
            groups.setdefault(board, []).append(word)
        return groups
    text = "\n".join(words)
    hidden = dict.fromkeys(map(ord, set(text).difference(shown, "\n")), BLANK)
    for board, word in zip(text.translate(hidden).split("\n"), words, strict=False):
        groups.setdefault(board, []).append(word)
    return groups
