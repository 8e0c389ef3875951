"""The words of one length, and a quick way to those that fit a position."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, reduce
from operator import or_

from reprieve.game.rules import BLANK, Position
from reprieve.game.spelling import SHOWN

_members = re.compile("1").finditer


class Index:
    """A set of words is an integer with a binary digit for each, the first word's leftmost.

    The sets for a letter are made when it is first asked about.
    """

    def __init__(self, length: int, words: Sequence[str], weights: Sequence[int]) -> None:
        self.words, self.weights = words, weights  # In alphabetical order.
        self._length, self._text = length, "".join(words)
        self._all = (1 << len(words)) - 1
        self._marks = "".join(mark for mark in SHOWN if mark in self._text)
        self._known: dict[str, tuple[int, list[int]]] = {}

    @cached_property
    def weighted(self) -> dict[str, int]:
        return dict(zip(self.words, self.weights, strict=True))

    def fitting(self, position: Position) -> tuple[Sequence[str], Sequence[int]]:
        """The words that `position.candidates` would keep, and their weights."""
        board, fit, unfit = position.board, self._all, 0
        for mark in set(board + position.missed + self._marks) - {BLANK}:
            anywhere, by_place = self._holders(mark)
            if mark not in board:
                unfit |= anywhere
                continue
            for shown, holders in zip(board, by_place, strict=True):
                if shown == mark:
                    fit &= holders
                elif mark not in position.partial:
                    unfit |= holders
        for word in position.tried:
            if (at := bisect_left(self.words, word)) < len(self.words) and self.words[at] == word:
                unfit |= 1 << len(self.words) - 1 - at
        fit ^= fit & unfit
        if fit == self._all:
            return self.words, self.weights
        chosen = list(map(re.Match.start, _members(f"{fit:b}".zfill(len(self.words)))))
        words, weights = self.words, self.weights
        return [words[at] for at in chosen], [weights[at] for at in chosen]

    def _holders(self, mark: str) -> tuple[int, list[int]]:
        """The words that have it anywhere, and in each place."""
        if mark not in self._known:
            if mark not in self._text:  # It is not noted, as users may type any number of those.
                return 0, [0] * self._length
            encoding = "ascii" if self._text.isascii() else "utf-32-le"
            data, code = self._text.encode(encoding), mark.encode(encoding)
            by_place = [self._all] * self._length
            for offset, byte in enumerate(code):
                digits = data[offset :: len(code)].translate(
                    b"0" * byte + b"1".ljust(256 - byte, b"0")
                )
                for place in range(self._length):
                    by_place[place] &= int(digits[place :: self._length], 2)
            self._known[mark] = reduce(or_, by_place), by_place
        return self._known[mark]
