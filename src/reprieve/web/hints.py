"""Routes for a position of a game that is played elsewhere."""

from dataclasses import dataclass

from fastapi import APIRouter, Request
from pydantic import Field

from reprieve.hints import Hint, hint_at
from reprieve.insight import Doubt, LetterValues, doubts, is_unlisted, letter_values
from reprieve.notation import MAX_BOARD, read_slots
from reprieve.rules import Goal
from reprieve.web import quotas
from reprieve.web.asking import Rules
from reprieve.web.lanes import Check
from reprieve.web.state import Shared

router = APIRouter(tags=["hints"])


class Asked(Rules):
    board: str = Field(
        max_length=MAX_BOARD,
        description="`_` for each hidden letter. Spaces and hyphens stand for themselves.",
        examples=["___a__"],
    )
    missed: str = Field("", max_length=4 * quotas.MOST_LIVES, examples=["e"])


@dataclass
class Advice:
    board: str
    missed: str
    lives_left: int
    result: str
    hint: Hint | None
    unlisted: bool
    doubts: list[Doubt]


@router.post("/hint")
async def hint(asked: Asked, request: Request, state: Shared) -> Advice:
    """The best letter, unless the `result` is `won` or `lost`.

    Its `method` is `exact` only where it is proved. If the word is `unlisted`, `doubts` has the
    answers that may have been slips.
    """
    words, goal = state.words(asked.list), Goal("wins", asked.lives)
    position = read_slots(asked.board, asked.missed, words._spelling)

    def work(check: Check) -> Advice:
        result, found = goal.result(position), None
        if result == "unfinished":
            limits = state.short_limits(quotas.HINT_SECONDS)
            found = hint_at(words, goal, position, limits, check, check, cache=state.cache)
        unlisted = not (found and found.candidates) and is_unlisted(words, position)
        slips = doubts(words, position) if unlisted else []
        return Advice(*position, max(goal.lives_left(position), 0), result, found, unlisted, slips)

    return await state.quick.run(request, work)


@router.post("/letters")
async def letters(asked: Asked, request: Request, state: Shared) -> LetterValues:
    """Every letter's value, best first. It is proved where `chance` equals `most`."""
    words = state.words(asked.list)
    position = read_slots(asked.board, asked.missed, words._spelling)

    def work(check: Check) -> LetterValues:
        limits = state.long_limits(quotas.LETTERS_SECONDS)
        return letter_values(words, asked.lives, position, limits, check, cache=state.cache)

    return await state.slow.run(request, work)
