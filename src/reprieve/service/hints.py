"""A game in progress: its next letter, and the words that fit."""

from dataclasses import replace
from typing import TypeVar

from reprieve.game import Position
from reprieve.game.notation import read_letters, read_positions
from reprieve.guessers.advisor import advisor_for, has_advice
from reprieve.guessers.evaluator import Evaluator
from reprieve.guessers.finding import SORTS, Finder, Found, FoundPart
from reprieve.guessers.proved import ProvedPlay
from reprieve.guessers.results import Advice, Hint, LetterValues, Part
from reprieve.service.request import Request
from reprieve.system.errors import ReprieveError, argument
from reprieve.words.wordlist import read_lengths

__all__ = ["SORTS", "Advice", "Found", "FoundPart", "Hint", "LetterValues", "Part"]

_UNHEARD_OF = 0.99

_Answer = TypeVar("_Answer", Hint, Advice)


def hint(request: Request) -> Hint:
    """Proved play on the list, or a draw from a mixed strategy."""
    if request.strategy is None:
        player = ProvedPlay(request.timed_job())
        return with_partial_fits(player.hint(request.position), player, request)
    if request.partial:
        raise ReprieveError(f"a mixed strategy cannot play with {argument('partial')}")
    from reprieve.equilibria import as_mixed  # Only now, to keep start-up short.

    request.load_strategy(as_mixed)
    drawn: Hint = request.saved.hint_at(request.job.goal.at(request.position), request.seed)
    return drawn


def letter_values(request: Request) -> LetterValues:
    return ProvedPlay(request.timed_job()).letter_values(request.position)


def advise(request: Request) -> Advice:
    """Preparing a language comes on top of the time limit."""
    position = request.position
    advisor = advisor_for(request.job, request.clue)
    return with_partial_fits(advisor.suggest(position), advisor, request)


def with_partial_fits(answer: _Answer, evaluator: Evaluator, request: Request) -> _Answer:
    """A board that nothing known fits may come from a game that uncovers single places."""
    if answer.candidates if isinstance(answer, Hint) else answer.unlisted < _UNHEARD_OF:
        return answer
    position = request.goal.at(request.position)
    return replace(answer, partial_fits=evaluator.partial_fits(position, request.answered))


def find(request: Request, contains: str, sort: str, top: int | None) -> Found:
    finder, goal, spelling = Finder(request.job, request.clue), request.goal, request.spelling

    def has_fits(board: str) -> bool:
        return finder.has_fits(
            Position(board).partly_shown() if request.partial else Position(board)
        )

    if request.board_is_exact:
        readings = [request.position]
    else:
        lengths = read_lengths(request.length or request.word_list.lengths)
        typed = read_positions(request.board, request.misses, lengths, spelling, has_fits)
        readings = list(map(request.at, typed))
    holding = read_letters("the letters that it holds", contains, spelling)
    return finder.find(list(map(goal.at, readings)), holding, sort, top, request.answered)


def can_advise(request: Request) -> bool:
    """Whether the advisor has the language of its words."""
    return has_advice(request.word_list.alphabet, request.spelling.language)
