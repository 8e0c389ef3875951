"""Entries of one length as rows of numbers, so that those that fit a board are found at once."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from reprieve.game.rules import BLANK
from reprieve.game.spelling import SHOWN
from reprieve.guessers.advisor.fitted import Array
from reprieve.system.errors import ReprieveError

if TYPE_CHECKING:
    from reprieve._model import Speller

MOST_LETTERS = 63  # They are numbered from 1, and a set of them is a bit mask. 0 is a blank.
_FOREIGN = 127  # A revealed letter that the alphabet lacks. The marks come after it.
_APOSTROPHE = _FOREIGN + 1 + SHOWN.index("'")
_BITS = np.array([0] + [1 << code for code in range(1, 64)] + [0] * 192, np.uint64)
_BITS_OF_BYTES = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], 1, bitorder="little")
_BEAM_WIDTH = 600
_SPELLING_ORDER = 6


class Alphabet:
    def __init__(self, letters: str) -> None:
        if len(letters) > MOST_LETTERS:
            raise ReprieveError(
                f"too many letters: the list and its language have {len(letters)} different ones,"
                f" and the limit for advice is {MOST_LETTERS}"
            )
        self.letters = letters
        self.codes = {ord(letter): code for code, letter in enumerate(BLANK + letters)}
        self.codes |= {ord(mark): code for code, mark in enumerate(SHOWN, _FOREIGN + 1)}
        self._marks = {code: mark for mark, code in self.codes.items()}

    def encode(self, entries: Sequence[str], length: int) -> Array:
        """They may have letters that the alphabet lacks."""
        foreign = dict.fromkeys(map(ord, set("".join(entries))), _FOREIGN)
        data = "".join(entries).translate(foreign | self.codes).encode("latin-1")
        return np.frombuffer(data, np.uint8).reshape(len(entries), length)

    def pattern(self, board: str) -> Array:
        return np.array([self.codes.get(ord(mark), _FOREIGN) for mark in board], np.uint8)

    def mask(self, letters: Iterable[str]) -> int:
        return sum(1 << self.letters.index(one) + 1 for one in letters if one in self.letters)

    def decode(self, rows: Array, board: str) -> list[str]:
        """The entries, with what the board shows: it may have letters that the alphabet lacks."""
        text, length = rows.tobytes().decode("latin-1").translate(self._marks), len(board)
        entries = [text[at : at + length] for at in range(0, len(text), length)]
        if chr(_FOREIGN) not in text:
            return entries
        return [
            "".join(b if b != BLANK else e for b, e in zip(board, one, strict=True))
            for one in entries
        ]


class Fits(NamedTuple):
    """Entries that fit a board."""

    rows: Array
    masks: Array
    chance: Array
    mass: Array  # A spelled word's includes the chances of the words that it stands for.
    places: Array  # In their column, or -1 for a word that is only spelled.

    def times(self, factor: float | Array) -> "Fits":
        return self._replace(chance=self.chance * factor, mass=self.mass * factor)

    def only(self, chosen: Array) -> "Fits":
        return Fits._make(values[chosen] for values in self)

    def mass_by_letter(self) -> Array:
        """Indexed by a letter's number."""
        octets = self.masks.astype("<u8").view(np.uint8).reshape(-1, 8)
        used = (int(self.masks.max(initial=0)).bit_length() + 7) // 8
        found = np.zeros((8, 8))
        for at in range(used):
            found[at] = (np.bincount(octets[:, at], self.mass, 256)[:, None] * _BITS_OF_BYTES).sum(
                0
            )
        return found.ravel()


class Column(NamedTuple):
    rows: Array  # In order, so that a word can be looked up.
    masks: Array
    chance: Array  # That a setter picks it.
    frequency: Array

    @classmethod
    def of(cls, rows: Array, chance: Array, frequency: Array) -> tuple["Column", Array]:
        """Also the place that each row had before they were put in order."""
        order = np.argsort(_keys(rows), kind="stable") if rows.size else np.arange(0)
        numbers = (values[order].astype(np.float32) for values in (chance, frequency))
        return cls(rows[order], masks_of(rows[order]), *numbers), order

    @classmethod
    def read(cls, part: Mapping[str, Array]) -> "Column":
        rows = np.ascontiguousarray(part["rows"])
        return cls(rows, masks_of(rows), part["chance"], part["frequency"])

    def stored(self) -> dict[str, Array]:
        """Without the masks, which are quicker to work out than to fetch."""
        return {"rows": by_place(self.rows), "chance": self.chance, "frequency": self.frequency}

    @staticmethod
    def ids_of(length: int, places: Array) -> Array:
        """Numbers that no entry of another length has. A place of -1 stays so."""
        return np.where(places >= 0, length << 24 | places, -1).astype(np.int64)

    def find(self, rows: Array) -> Array:
        return find(self.rows, rows)

    def are_phrases(self) -> Array:
        """1 for each entry of several words, and 0 for the others."""
        return np.array(((self.rows > _FOREIGN) & (self.rows != _APOSTROPHE)).any(1), np.intp)

    def fitting(self, pattern: Array, guessed: int) -> Fits:
        """A letter that is shown but not `guessed` may be in blanks too."""
        shown = masks_of(pattern[None])[0]
        places = np.flatnonzero(self.masks & (np.uint64(guessed) | shown) == shown)
        seen = np.arange(256, dtype=np.uint8)  # What the board would show for each number.
        seen[:64] *= _BITS[:64] & np.uint64(guessed) > 0
        boards = seen[rows := self.rows[places]]
        boards[:, pattern > 0] = rows[:, pattern > 0]
        places = places[_keys(boards) == pattern.tobytes()]
        chance = self.chance[places].astype(float)
        return Fits(self.rows[places], self.masks[places], chance, chance, places)


def by_place(rows: Array) -> Array:
    """To be stored a place at a time, as rows that are in order compress better so."""
    return np.asfortranarray(rows)


def find(ordered: Array, rows: Array) -> Array:
    """The place of each row, or -1."""
    if not len(ordered):
        return np.full(len(rows), -1)
    keys, wanted = _keys(ordered), _keys(rows)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)


def learn_speller(words: bytes, letters: int) -> "Speller":
    """From numbered letters, with a 0 around each word."""
    from reprieve._model import Speller

    return Speller.learn(words, letters, _SPELLING_ORDER)


def spell(speller: "Speller", listed: Column, pattern: Array, guessed: int, letters: int) -> Fits:
    """Unlisted words that fit, from the letter model, whose alphabet has so many letters."""
    allowed = bytes(code for code in range(1, letters + 1) if not guessed >> code & 1)
    spelled = pattern != _APOSTROPHE
    board = np.minimum(pattern[spelled], letters + 1).tobytes()
    text, chance, mass = speller.spell(
        board, allowed, min(_BEAM_WIDTH, 8 * _BEAM_WIDTH // len(board))
    )
    rows = np.tile(pattern, (len(text) // len(board), 1))
    rows[:, pattern == 0] = np.frombuffer(text, np.uint8).reshape(-1, len(board))[
        :, pattern[spelled] == 0
    ]
    new = listed.find(rows) < 0
    chances, masses = (np.frombuffer(values)[new] for values in (chance, mass))
    return Fits(rows[new], masks_of(rows[new]), chances, masses, np.full(new.sum(), -1))


def masks_of(rows: Array) -> Array:
    masks: Array = np.bitwise_or.reduce(_BITS[rows], axis=1)
    return masks


def _keys(rows: Array) -> Array:
    return np.ascontiguousarray(rows).view(f"S{rows.shape[1]}")[:, 0]
