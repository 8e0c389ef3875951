"""The core's graph of positions: letter numbers become letters, and back."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from reprieve.engine import Job
from reprieve.equilibria.mix import Spot
from reprieve.game import BLANK, Task
from reprieve.system.odds import Odds, reduced

if TYPE_CHECKING:
    from reprieve._core import Snapshot


class Graph:
    def __init__(self, job: Job, task: Task) -> None:
        self._words = task.words
        self.mixer, self._alphabet, self.most_bytes = job.mixer(task)
        self._letters = cache(self._spell)

    def seed(self, moves: Mapping[Spot, Odds], secrets: list[float]) -> None:
        def odds(first: int, possible: int, lives: int) -> list[tuple[int, int]]:
            found = moves.get(self._spot(first, possible, lives), {})
            return [(self._alphabet.index(letter), share) for letter, share in found.items()]

        self.mixer.seed(odds, secrets)

    def moves(self, snapshot: "Snapshot") -> Mapping[Spot, Odds]:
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
