"""The native letter model. A `Model` never changes, so threads may share it."""

from collections.abc import Callable

def count(text: bytes) -> Model:
    """The tables of distinct words, each in UTF-8 and ended by a newline, with a blank ranker."""

class Model:
    def alphabet(self) -> str: ...
    def digest(self) -> int:
        """A hash of the words that ignores their order."""

    def weights(self) -> bytes: ...
    def with_weights(self, weights: bytes) -> Model | None:
        """None if they do not suit this model."""

    def taught(
        self, planned: float, left: float, progress: Callable[[float], object] | None
    ) -> tuple[Model, bool]:
        """A model with a trained ranker, and whether the training was all that it can be.

        The seconds `planned` for counting and training fix the work. Those `left` only cut it off.
        """

    def outlook(self, board: str, absent: str) -> tuple[list[float], list[str]]:
        """A chance for every letter of the alphabet, and the likeliest words."""

class Speller:
    """The chance of any spelling. Letters are bytes from 1, and 0 is a word's edge or a blank."""

    @staticmethod
    def learn(text: bytes, letters: int, order: int) -> Speller: ...
    def spell(self, board: bytes, allowed: bytes, width: int) -> tuple[bytes, bytes, bytes]:
        """Words that fit, one after the other, and as doubles their chances and their masses.

        A word's mass includes the chances of the words that were dropped in its favour.
        """
