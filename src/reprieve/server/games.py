"""Routes for games against a setter. The secret stays here until the game is over."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import Field

from reprieve.analysis.reviews import ReviewedGuess, review_of
from reprieve.game import Goal
from reprieve.game.notation import MAX_BOARD
from reprieve.play.setters import Setter, new_game
from reprieve.server import puzzles, quotas
from reprieve.server.bodies import Body, Rules
from reprieve.server.keys import keys_for
from reprieve.server.queues import Check
from reprieve.server.state import DEFAULT_LIST, Game, Shared, State
from reprieve.system.errors import ReprieveError
from reprieve.words import Reader

router = APIRouter(tags=["games"])


class NewGame(Rules):
    setter: Literal["fair", "hard", "cheating"] = "fair"
    length: int | None = None
    seed: int | None = None
    category: str | None = Field(None, description="One of the list's, to take the word from.")
    puzzle: str | None = Field(None, description="From `/api/puzzles`. It settles all but `list`.")


class NewPuzzle(puzzles.Puzzle):
    list: str = DEFAULT_LIST


class Move(Body):
    letter: str = Field(max_length=8)


class WholeWord(Body):
    word: str = Field(max_length=MAX_BOARD)


@dataclass
class Sealed:
    puzzle: str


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
    tried: tuple[str, ...]  # Whole words that were wrong.
    given: str
    clue: str | None
    category: str | None
    keys: str


@dataclass
class Reviewed:
    word: str
    result: str
    guesses: list[ReviewedGuess]
    worst: int | None
    summary: str
    notes: list[str]
    listed: bool
    cheated: bool


def _seen(name: str, game: Game) -> Seen:
    setter, goal = game.setter, game.solver.goal
    return Seen(
        *(name, setter.board, setter.missed, setter.guesses, goal.lives),
        *(setter.lives_left, setter.over, setter.won, setter.word),
        tried=setter.position.tried,
        given=goal.given,
        clue=setter.clue,
        category=setter.category,
        keys=game.keys,
    )


async def _move(
    name: str, request: Request, state: State, make: Callable[[Setter], object]
) -> Seen:
    game = state.games[name]

    def work(_: Check) -> Seen:
        with game.turn:
            make(game.setter)
            return _seen(name, game)

    return await state.quick.run(request, work)


@router.post("/games")
async def start_game(asked: NewGame, request: Request, state: Shared) -> Seen:
    """`word` is null until the game is over."""
    usual = state.quick_solver(asked.list, asked.goal(state))
    reviewer = state.slow_solver(asked.list, usual.goal, quotas.REVIEW_SECONDS)

    def deal(_: Check) -> Game:
        solver, letters = usual, usual.words.alphabet
        if asked.puzzle is not None:
            puzzle = puzzles.unseal(asked.puzzle)
            solver, setter, letters = puzzle.solver(usual), puzzle.game(usual), puzzle.word
        else:
            if asked.category:
                solver = usual.but(words=Reader(categories=(asked.category,)).read(usual.words))
            setter = new_game(solver, asked.setter, asked.length, asked.seed)
            setter.category = asked.category or setter.category
        words = solver.words
        keys = keys_for(words.spelling.apply_to_letters(letters) + words.alphabet, words.spelling)
        return Game(setter, reviewer.but(words=words, goal=solver.goal), threading.Lock(), keys)

    game = await state.quick.run(request, deal)
    return _seen(state.games.add(game), game)


@router.post("/puzzles")
async def seal_puzzle(asked: NewPuzzle, request: Request, state: Shared) -> Sealed:
    """A word for a friend, as text that does not show it. `/api/games` plays it, on any server."""
    solver = state.quick_solver(asked.list, Goal())
    return Sealed(await state.quick.run(request, lambda _: puzzles.seal(asked, solver)))


@router.get("/games/{name}")
async def look(name: str, request: Request, state: Shared) -> Seen:
    """How a game stands, for a client that did not get the answer to its last guess."""
    return await _move(name, request, state, lambda _: None)


@router.post("/games/{name}/guesses")
async def guess(name: str, move: Move, request: Request, state: Shared) -> Seen:
    """A repeated guess costs no life."""
    return await _move(name, request, state, lambda setter: setter.guess(move.letter))


@router.post("/games/{name}/words")
async def guess_word(name: str, move: WholeWord, request: Request, state: Shared) -> Seen:
    """The right word wins, and a wrong one costs a life. One of another length is refused."""
    return await _move(name, request, state, lambda setter: setter.guess(move.word))


@router.get("/games/{name}/review")
async def review(name: str, request: Request, state: Shared) -> Reviewed:
    """A finished game beside perfect play. `worst` is the index of the costliest guess.

    If the word is not `listed`, the chances are the advisor's estimates.
    """
    game = state.games[name]
    if not game.setter.over:
        raise ReprieveError("a game is reviewed once it is over")

    def work(check: Check) -> Reviewed:
        found = review_of(state.watched(game.solver, check), game.setter)
        return Reviewed(
            *(found.word, found.result, found.guesses, found.worst, found.summary),
            *(found.notes, found.listed, found.cheated),
        )

    return await state.slow.run(request, work)
