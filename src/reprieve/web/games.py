"""Routes for games against a setter. The secret stays here until the game is over."""

import threading
from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import Field

from reprieve.analysis.reviews import ReviewedGuess, review_game
from reprieve.base.errors import ReprieveError
from reprieve.play.setters import new_game
from reprieve.web import quotas
from reprieve.web.bodies import Body, Rules
from reprieve.web.lanes import Check
from reprieve.web.state import Game, Shared

router = APIRouter(tags=["games"])


class NewGame(Rules):
    setter: Literal["fair", "hard", "cheating"] = "fair"
    length: int | None = None
    seed: int | None = None


class Move(Body):
    letter: str = Field(max_length=8)


@dataclass
class Seen:
    id: str
    board: str
    missed: str
    guesses: str
    lives: int
    lives_left: int
    over: bool
    won: bool
    word: str | None


@dataclass
class Reviewed:
    word: str
    result: str
    guesses: list[ReviewedGuess]
    worst: int | None
    summary: str


def _seen(name: str, game: Game) -> Seen:
    setter = game.setter
    return Seen(
        *(name, setter.board, setter.missed, setter.guesses, game.solver.goal.lives),
        *(setter.lives_left, setter.over, setter.won, setter.word),
    )


@router.post("/games")
async def start_game(asked: NewGame, request: Request, state: Shared) -> Seen:
    """`word` is null until the game is over."""
    solver = state.quick_solver(asked.list, asked.goal())
    reviewer = state.slow_solver(asked.list, solver.goal, quotas.REVIEW_SECONDS)
    choices = asked.setter, asked.length, asked.seed
    setter = await state.quick.run(request, lambda _: new_game(solver, *choices))
    game = Game(setter, reviewer, threading.Lock())
    return _seen(state.games.add(game), game)


@router.post("/games/{name}/guesses")
async def guess(name: str, move: Move, request: Request, state: Shared) -> Seen:
    """A repeated guess costs no life."""
    game = state.games[name]

    def work(_: Check) -> Seen:
        with game.turn:
            game.setter.guess(move.letter)
            return _seen(name, game)

    return await state.quick.run(request, work)


@router.get("/games/{name}/review")
async def review(name: str, request: Request, state: Shared) -> Reviewed:
    """A finished game beside perfect play. `worst` is the index of the costliest guess."""
    setter, solver, _ = state.games[name]
    if (word := setter.word) is None:
        raise ReprieveError("a game is reviewed once it is over")

    def work(check: Check) -> Reviewed:
        found = review_game(solver.but(progress=check), word, setter.guesses)
        return Reviewed(found.word, found.result, found.guesses, found.worst, found.summary)

    return await state.slow.run(request, work)
