"""A learned model, and what it says of a board."""

import math
from typing import TYPE_CHECKING, NamedTuple

from reprieve.system.errors import ReprieveError, quoted

if TYPE_CHECKING:
    from reprieve._model import Model


class Outlook(NamedTuple):
    chances: dict[str, float]  # Of each letter not yet guessed to be in a blank, greatest first.
    likeliest: list[str]  # Unlisted words that fit.


class LetterModel(NamedTuple):
    """What `learn` returns. Several threads may use it at once."""

    native: "Model"
    seconds: float  # What learning was allowed, or infinity if it finished.

    @property
    def complete(self) -> bool:
        return self.seconds == math.inf

    def serves(self, seconds: float) -> bool:
        """Learning again is worth the wait only with much more time."""
        return 2 * self.seconds >= seconds

    def outlook(self, board: str, absent: str) -> Outlook:
        """Supposes that the secret is unlisted, and that no blank hides a letter of `absent`."""
        try:
            chances, likeliest = self.native.outlook(board, absent)
        except ValueError as error:
            raise ReprieveError(f"{quoted(board)} cannot be played: {error}") from None
        guessed, alphabet = {*board, *absent}, self.native.alphabet()
        ranked = sorted(zip(alphabet, chances, strict=True), key=lambda pair: -pair[1])
        return Outlook({key: chance for key, chance in ranked if key not in guessed}, likeliest)
