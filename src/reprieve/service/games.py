"""Games for people: against a setter, with a friend's word, or think-of-a-word."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from reprieve.game.guesses import read_secret
from reprieve.game.notation import read_slots
from reprieve.game.rules import BLANK, HINT
from reprieve.play import word_choice
from reprieve.play.rounds import Dealer
from reprieve.play.setters import (
    CheatingSetter,
    EquilibriumSetter,
    FairSetter,
    HardSetter,
    RandomSetter,
    Setter,
)
from reprieve.play.think import ThinkGame, Turn
from reprieve.service.request import Request
from reprieve.system.errors import ReprieveError, argument, one_of, whole_number
from reprieve.words import read_start, task_at

__all__ = [
    "CheatingSetter",
    "EquilibriumSetter",
    "FairSetter",
    "HardSetter",
    "RandomSetter",
    "Setter",
    "ThinkGame",
    "Turn",
]

SETTERS = ("fair", "hard", "cheating")


def new_game(request: Request, setter: str) -> Setter:
    words, goal, lengths = request.word_list, request.goal, request.length
    rules: dict[str, Any] = {"lives": goal.lives, "given": goal.given, "seed": request.seed}
    rules |= {"board": request.board, "missed": request.misses}
    if one_of("the setter", setter, SETTERS) != "cheating":
        return (FairSetter if setter == "fair" else HardSetter)(words, lengths, **rules)
    if request.board is not None:
        lengths = len(request.position.board)
    rules |= {"threads": request.limits.threads, "memory": max(request.limits.memory_left(), 1)}
    return CheatingSetter(words, word_choice.length_for(words, lengths, request.seed), **rules)


def dealer(request: Request, setter: str) -> Dealer:
    if request.board is not None or request.misses:
        raise ReprieveError(f"{argument('rounds')} start from a blank board")
    return Dealer(request.word_list, setter, request.length, request.goal, request.seed)


def games_in_turn(request: Request, setter: str, count: int | str) -> Iterator[Setter]:
    """So many games, or with "all" as many as it takes to go through the list."""
    return dealer(request, setter).games(
        None if count == "all" else whole_number("rounds", count, 1)
    )


def friends_game(request: Request, word: str) -> Setter:
    """With a word that a person chose, listed or not."""
    words, goal = request.word_list, request.goal
    secret = read_secret(word, words.spelling)
    if request.board is None:
        start = goal.at(read_slots(goal.start(secret).board, request.misses, words.spelling))
    else:
        start = goal.at(read_start(words.only([secret]), request.board, request.misses))
    if not start.candidates([secret]):
        raise ReprieveError(f"the word does not fit {start}")
    goal.require_unfinished(start)
    clue = request.clue or words.clue(secret)
    return Setter(task_at(words, goal, start), secret, clue, words.category(secret))


def resumed_game(request: Request, setter: str, record: Mapping[str, Any]) -> Setter:
    """From `Setter.record`. Any word that a setter has had in mind fits all of its answers."""
    game = friends_game(request, record["word"])
    game.clue, game.category = record["clue"], record["category"]
    for move in record["moves"]:
        if move == HINT:
            game.hint()
        else:
            game.guess(move)
    if setter != "cheating":
        return game
    cheat = new_game(replace(request, length=len(game.board)), setter)
    assert isinstance(cheat, CheatingSetter)
    cheat.take_over(game)
    return cheat


def think_game(
    request: Request, shape: int | str | None, listed: bool, language: str | None = None
) -> ThinkGame:
    """It starts from a blank board of this `shape`, or without one from the request's board."""
    if shape is not None:
        is_exact = request.board_is_exact and BLANK in str(shape)
        start = read_slots(str(shape), "") if is_exact else shape
        return ThinkGame(request.job, start, request.clue, language, listed)
    if request.board is None:
        raise ReprieveError(
            f"with {argument('think')}, the missed letters need {argument('board')}"
        )
    request.goal.require_unfinished(request.position)
    return ThinkGame(request.job, request.goal.at(request.position), request.clue, language, listed)
