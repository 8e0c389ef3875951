"""Keeps what is better in the file that a mixed strategy is about to replace."""

from collections.abc import Sequence
from dataclasses import replace

from reprieve.equilibria import file
from reprieve.equilibria.mix import Mix
from reprieve.strategy import document
from reprieve.strategy.earlier import games_in
from reprieve.system.files import AnyPath


class MixedFile:
    """It is read once, and may be saved to many times."""

    def __init__(self, path: AnyPath, list_sha256: str | None) -> None:
        self.path, self._list_sha256 = path, list_sha256
        self._earlier = {mix.task.start: mix for mix in games_in(path, file.parse)}

    def better_than(self, mixes: Sequence[Mix]) -> list[Mix]:
        """Those of these for which it had a closer bound."""
        return [mix for mix in mixes if self._best(mix) is not mix]

    def save(self, mixes: Sequence[Mix]) -> None:
        document.save(file.pieces(list(map(self._best, mixes)), self._list_sha256), self.path)

    def _best(self, mix: Mix) -> Mix:
        """Each side's odds prove its bound alone, so each side keeps its better ones."""
        old = self._earlier.get(mix.task.start)
        if not old or old.task != mix.task or max(old.lower, mix.lower) > min(old.upper, mix.upper):
            return mix
        if old.lower > mix.lower:
            mix = replace(mix, moves=old.moves, lower=old.lower)
        if old.upper < mix.upper:
            mix = replace(mix, secrets=old.secrets, upper=old.upper)
        return mix
