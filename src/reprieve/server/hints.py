"""Routes for a position of a game that is played elsewhere."""

from dataclasses import dataclass

from fastapi import APIRouter, Request
from pydantic import Field

from reprieve.engine.results import LetterValues
from reprieve.game import Position, Spelling
from reprieve.game.guesses import with_tried
from reprieve.game.notation import MAX_BOARD, read_slots
from reprieve.guessers.advisor import MAX_CLUE, advisor_for, for_advice
from reprieve.guessers.advisor.results import Advice
from reprieve.play.guesser import Guesser, Turn, turn_at
from reprieve.server import quotas
from reprieve.server.bodies import Body, Rules
from reprieve.server.queues import Check
from reprieve.server.state import Shared

router = APIRouter(tags=["hints"])


_Words = list[str]  # In a body, `list` names a field.


class Asked(Rules):
    board: str = Field(
        max_length=MAX_BOARD,
        description="`_` for each hidden letter. Spaces and punctuation stand for themselves.",
        examples=["___a__"],
    )
    missed: str = Field("", max_length=4 * quotas.MOST_LIVES, examples=["e"])
    tried: _Words = Field([], description="Whole words that were wrong. Each has cost a life.")

    def position(self, spelling: Spelling) -> Position:
        return with_tried(read_slots(self.board, self.missed, spelling), self.tried, spelling)


class Clued(Rules):
    clue: str | None = Field(None, max_length=MAX_CLUE)
    language: str | None = Field(None, max_length=20, description="By default the list's.")


class AskedForAdvice(Asked, Clued):
    pass


class Answer(Body):
    letter: str = Field(max_length=8)
    places: list[int] = Field([], description="From 1. None for a miss.")


_Answers = list[Answer]


class Answered(Clued):
    shape: str = Field(max_length=MAX_BOARD, examples=["6", "4 3", "__. _____"])
    answers: _Answers = Field([], description="In the order given.")
    listed: bool = Field(False, description="Whether the word is on the list, for proved play.")


@dataclass
class Thought:
    turn: Turn
    doubtful: bool


@router.post("/hint")
async def hint(asked: Asked, request: Request, state: Shared) -> Turn:
    """The best letter, unless the `result` is `won` or `lost`.

    Its `method` is `exact` only where it is proved. If the word is `unlisted`, `doubts` has the
    answers that may have been slips.
    """
    solver = state.quick_solver(asked.list, asked.goal(state))
    position = asked.position(solver.words.spelling)
    return await state.quick.run(
        request, lambda check: turn_at(solver.but(progress=check), position)
    )


@router.post("/advise")
async def advise(asked: AskedForAdvice, request: Request, state: Shared) -> Advice:
    """The letter most likely to win against a person. Every number is an estimate.

    A list other than `english` has the likeliest secrets. A language's first use is slow.
    """
    solver = state.quick_solver(asked.list, asked.goal(state))

    def work(check: Check) -> Advice:
        advising = for_advice(state.watched(solver, check), asked.language)
        position = asked.position(advising.words.spelling)
        return advisor_for(advising, asked.clue).advise(position)

    return await state.quick.run(request, work)


@router.post("/think")
async def think(asked: Answered, request: Request, state: Shared) -> Thought:
    """Think of a word: the next turn after the answers so far, with `advice` or a `hint`.

    It is `doubtful` if the last answer left no known word, and so may be a slip. The `given`
    letters are asked about first.
    """
    solver = state.quick_solver(asked.list, asked.goal(state))

    choices = asked.model_dump(include={"clue", "language", "listed"})

    def work(check: Check) -> Thought:
        guesser = Guesser(asked.shape, state.watched(solver, check), **choices)
        for answer in asked.answers:
            guesser.answer(answer.places, answer.letter)
        return Thought(guesser.turn, guesser.doubtful)

    return await state.quick.run(request, work)


@router.post("/letters")
async def letters(asked: Asked, request: Request, state: Shared) -> LetterValues:
    """Every letter's value, best first. It is proved where `chance` equals `most`."""
    solver = state.slow_solver(asked.list, asked.goal(state), quotas.LETTERS_SECONDS)
    position = asked.position(solver.words.spelling)
    return await state.slow.run(
        request, lambda check: solver.but(progress=check).values_at(position)
    )
