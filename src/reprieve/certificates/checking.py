"""Running the checker on a strategy's own words, and on no other games than its own."""

import math
import os

from reprieve.certificates.statements import Game, totals_by_length, word_list
from reprieve.engine import Job
from reprieve.game import Task
from reprieve.strategy import Strategy
from reprieve.system import process_memory
from reprieve.system.errors import ReprieveError
from reprieve.system.files import AnyPath, path_name

CHECK_SECONDS = 3600  # The cap on a check that is given no time limit.

_OUT_OF_MEMORY = "takes more memory than is allowed"  # As the checker says it.
_BYTES_A_WORD, _BYTES_A_CLAIM, _LEAST_CLAIM_BYTES, _MOST_CLAIMS = 2000, 26, 2, 1 << 26


class RefusedError(ReprieveError):
    """A certificate that does not hold for the strategy."""


def bytes_needed(path: AnyPath, words: int) -> int:
    """At most, for a certificate from `solve`."""
    claims = os.path.getsize(path) // _LEAST_CLAIM_BYTES if os.path.isfile(path) else 0
    return (
        process_memory.RESERVE_BYTES
        + _BYTES_A_WORD * words
        + _BYTES_A_CLAIM * min(claims, _MOST_CLAIMS)
    )


def check_bounds(job: Job, strategy: Strategy, path: AnyPath) -> dict[int, int]:
    """The lower bound that a certificate proves for each length, on the strategy's own words."""
    return totals_by_length(strategy.tasks, check_each(job, strategy.tasks, path))


def check_each(job: Job, tasks: list[Task], path: AnyPath) -> list[int]:
    import reprieve._checker as checker

    waiting = tasks[::-1]

    def words_for(objective: bytes, lives: int, *start: bytes) -> bytes:
        game = Game(objective.decode(), lives, *(text.decode(errors="replace") for text in start))
        if not waiting:
            raise RefusedError(f"it goes on to a game that the strategy lacks: {game}")
        if game != (own := Game.of(task := waiting.pop())):
            raise RefusedError(f"it is for {game}, and the strategy is for {own}")
        job.report(task.length)
        return word_list(task)

    seconds, name = job.seconds_left(), path_name(path)
    milliseconds = int(1000 * (CHECK_SECONDS if seconds == math.inf else seconds))
    try:
        with open(name, "rb") as file:
            bounds = checker.check(file.read, words_for, milliseconds, job.limits.memory_left())
    except OSError as error:
        raise ReprieveError(f"cannot read {name!r}: {error.strerror or error}") from None
    except checker.UnreadableError as error:
        raise ReprieveError(f"cannot read {name!r}: {error}") from None
    except checker.RefusalError as error:
        if _OUT_OF_MEMORY in str(error):  # That says nothing against the certificate.
            needed = bytes_needed(name, max(len(task.words) for task in tasks))
            is_capped = job.limits.memory < process_memory.left()
            raise process_memory.TooLittleMemoryError(
                f"checking {name!r}", needed, is_capped
            ) from None
        raise RefusedError(error) from None
    if waiting:
        raise RefusedError(f"it ends with no proof for {Game.of(waiting[-1])}")
    return list(bounds)
