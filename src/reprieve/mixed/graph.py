"""The bridge to the core's graph of positions: letter numbers become letters, and back."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from reprieve.engine import encode, is_portable, share_memory
from reprieve.limits import Limits
from reprieve.mixed.mix import Spot
from reprieve.mixed.odds import Odds, reduced
from reprieve.rules import BLANK
from reprieve.task import Task

if TYPE_CHECKING:
    from reprieve import _core


class Graph:
    def __init__(self, task: Task, limits: Limits) -> None:
        from reprieve import _core

        self._words = task.words
        self._alphabet, spelling = encode(task)
        threads, memory = share_memory(task, limits, len(self._alphabet))
        self.room = memory // 2  # The search's table has the other half.
        self.mixer = _core.Mixer(
            spelling=spelling,
            length=task.start.board.count(BLANK),
            alphabet=len(self._alphabet),
            lives=min(task.goal.lives_left(task.start), _core.MAX_LIVES),
            threads=threads,
            memory=memory - self.room,
            portable=is_portable(),
        )
        self._letters = cache(self._spell)

    def seed(self, moves: Mapping[Spot, Odds], secrets: list[float]) -> None:
        def odds(first: int, possible: int, lives: int) -> list[tuple[int, int]]:
            found = moves.get(self._spot(first, possible, lives), {})
            return [(self._alphabet.index(letter), share) for letter, share in found.items()]

        self.mixer.seed(odds, secrets)

    def moves(self, snapshot: "_core.Snapshot") -> Mapping[Spot, Odds]:
        """Parents come first."""
        return {
            self._spot(first, possible, lives): reduced(
                {self._alphabet[letter]: share for letter, share in sorted(odds)}
            )
            for first, possible, lives, odds in reversed(snapshot.moves())
        }

    def _spot(self, first: int, possible: int, lives: int) -> Spot:
        letters = self._letters(possible)
        board = "".join([BLANK if letter in letters else letter for letter in self._words[first]])
        return Spot(board, letters, lives)

    def _spell(self, letters: int) -> str:
        return "".join([letter for n, letter in enumerate(self._alphabet) if letters >> n & 1])
