"""A learned model, and what it says of a board."""

from typing import TYPE_CHECKING, NamedTuple

from reprieve.errors import ReprieveError, quoted

if TYPE_CHECKING:
    from reprieve import _model


class Outlook(NamedTuple):
    chances: dict[str, float]  # Of each letter not yet guessed to be in a blank, greatest first.
    likeliest: list[str]  # Unlisted words that fit.


class LetterModel:
    """What `learn` returns. Several threads may use it at once."""

    def __init__(self, native: "_model.Model", *, complete: bool) -> None:
        self._native = native
        self._alphabet = native.alphabet()
        self.complete = complete  # Whether learning finished.

    def outlook(self, board: str, absent: str) -> Outlook:
        """Supposes that the secret is unlisted, and that no blank hides a letter of `absent`."""
        try:
            chances, likeliest = self._native.outlook(board, absent)
        except ValueError as error:
            raise ReprieveError(f"{quoted(board)} cannot be played: {error}") from None
        guessed = {*board, *absent}
        ranked = sorted(zip(self._alphabet, chances, strict=True), key=lambda pair: -pair[1])
        return Outlook({key: chance for key, chance in ranked if key not in guessed}, likeliest)
