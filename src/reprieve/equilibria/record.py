"""The best that each side has shown so far in one game."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace

from reprieve.equilibria.mix import Mix, Spot
from reprieve.equilibria.replay import worst_chance
from reprieve.system.odds import Odds

LEAST_GAIN = 1e-14  # Floating point cannot vouch for less.
_FIRST_RATE = 25e-6  # The seconds that it takes to replay and save a guess, until one is timed.


class Record:
    """Replay is slow, so the guesser's best waits for it until `certified` is called."""

    def __init__(self, mix: Mix) -> None:
        self._mix, self.task = mix, mix.task
        self.lower = mix.lower
        self._pending: Callable[[], Mapping[Spot, Odds]] | None = None
        self._size, self._rate = 0, _FIRST_RATE

    @property
    def upper(self) -> float:
        return self._mix.upper

    @property
    def gap(self) -> float:
        return self.upper - self.lower

    def seconds_to_certify(self) -> float:
        return self._size * self._rate

    def offer_moves(
        self, lower: float, size: int, moves: Callable[[], Mapping[Spot, Odds]]
    ) -> None:
        if lower > self.lower + LEAST_GAIN:
            self._pending, self.lower, self._size = moves, lower, size

    def offer_secrets(self, upper: float, secrets: Odds) -> None:
        if upper < self.upper:
            self._mix = replace(self._mix, secrets=secrets, upper=upper)

    def certified(self) -> Mix:
        if self._pending:
            began, moves = time.monotonic(), self._pending()
            lower = float(worst_chance(self.task, moves))
            if lower > self._mix.lower:
                self._mix = replace(self._mix, moves=moves, lower=lower)
            self._pending, self.lower = None, self._mix.lower
            self._rate = max(
                _FIRST_RATE, 1.5 * (time.monotonic() - began) / max(self._size, 10_000)
            )
        return self._mix
