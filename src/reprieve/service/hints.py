"""The next letter of a game in progress."""

from reprieve.guessers.advisor import advisor_for, has_advice
from reprieve.guessers.proved import ProvedPlay
from reprieve.guessers.results import Advice, Hint, LetterValues, Part
from reprieve.service.request import Request

__all__ = ["Advice", "Hint", "LetterValues", "Part"]


def hint(request: Request) -> Hint:
    """Proved play on the list, or a draw from a mixed strategy."""
    if request.strategy is None:
        return ProvedPlay(request.timed_job()).hint(request.position)
    from reprieve.equilibria import as_mixed  # Only now, to keep start-up short.

    request.load_strategy(as_mixed)
    drawn: Hint = request.saved.hint_at(request.job.goal.at(request.position), request.seed)
    return drawn


def letter_values(request: Request) -> LetterValues:
    return ProvedPlay(request.timed_job()).letter_values(request.position)


def advise(request: Request) -> Advice:
    """Preparing a language comes on top of the time limit."""
    position = request.position
    return advisor_for(request.job, request.clue).suggest(position)


def can_advise(request: Request) -> bool:
    """Whether the advisor has the language of its words."""
    return has_advice(request.word_list.alphabet, request.spelling.language)
