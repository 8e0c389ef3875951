"""The checker of certificates: core/checker/check_certificate.cpp, with nothing of the engine."""

from collections.abc import Callable

class RefusalError(Exception):
    """The certificate does not hold, or checking it passed a limit."""

class UnreadableError(Exception):
    """It is no certificate of a known version."""

def check(
    read: Callable[[int], bytes],
    words_for: Callable[[bytes, int, bytes, bytes, bytes], bytes],
    milliseconds: int,
    memory: int,
) -> list[int]:
    """The bound of each statement.

    `words_for` gets a statement's objective, lives, board, missed letters and first guess, and
    gives the text of the word list to check it on.
    """
