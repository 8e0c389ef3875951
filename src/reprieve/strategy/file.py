"""The strategy file. docs/strategies.md describes the format."""

from collections.abc import Iterator, Sequence
from typing import Any

from reprieve.game import Goal, Position, Task
from reprieve.game.notation import read_letter
from reprieve.game.spelling import Spelling, are_letters
from reprieve.strategy import document
from reprieve.strategy.document import FIXED, MAX_MISSES, are, field, is_spelled, require, to_json
from reprieve.strategy.plan import Plan
from reprieve.system.errors import ReprieveError, quoted, whole_number
from reprieve.system.version import provenance
from reprieve.words.wordlist import MAX_TOTAL_WEIGHT

KIND = document.file_kind(FIXED)


def pieces(plans: Sequence[Plan], list_sha256: str | None) -> Iterator[str]:
    task = plans[0].task
    rules = {
        "objective": task.goal.objective,
        "lives": task.goal.lives,
        "provenance": provenance(list_sha256),
    }
    return document.pieces(FIXED, rules, task, "plans", map(_section, plans))


def _section(plan: Plan) -> document.Section:
    task = plan.task
    claims: dict[str, object] = {
        "first": task.first or None,
        "cost": plan.cost,
        "lower": plan.lower,
    }
    weights = list(task.weights) if set(task.weights) != {1} else None
    moves = (
        f"[{to_json(board)}, {to_json(missed)}, {to_json(letters)}]"
        for (board, missed, *_), letters in plan.list_moves()
    )
    lists: dict[str, object] = {"words": list(task.words), "weights": weights}
    return document.Section(task.start, claims, lists, moves)


def parse(loaded: document.Document) -> list[Plan]:
    """Checks the form of the file. Only a replay can check the strategy."""
    return loaded.parse(FIXED, _plans)


def _plans(fields: object) -> list[Plan]:
    goal = document.goal_of(field(fields, "objective", str), fields)
    spelling = document.spelling_of(fields)
    plans = [_plan(goal, spelling, plan) for plan in field(fields, "plans", list)]
    boards = {plan.task.start.board for plan in plans}
    require(len(boards) == len(plans) > 0, "it must have one plan for each board")
    return plans


def _plan(goal: Goal, spelling: Spelling, plan: object) -> Plan:
    start, words = document.start_and_words(goal, plan)
    weights = field(plan, "weights", list, optional=True) or [1] * len(words)
    require(
        len(weights) == len(words) and are(int, weights) and min(weights) >= 0,
        "it must have a whole weight from 0 for each word",
    )
    require(sum(weights) <= MAX_TOTAL_WEIGHT, "its weights would overflow")
    first = field(plan, "first", str, optional=True)
    task = Task(
        goal, start, words, weights, first and read_letter("the first guess", first), spelling
    )
    moves = _moves(field(plan, "moves", list), start)
    cost, lower = (
        whole_number(name, field(plan, name, int), 0, 1 << 63) for name in ("cost", "lower")
    )
    return Plan(task, cost, lower, moves.items)


def _moves(rows: list[Any], start: Position) -> dict[Position, str]:
    moves = {}
    for row in rows:
        if type(row) is not list or len(row) != 3 or not are(str, row):
            raise ReprieveError(f"the move {quoted(row)} is not a board, misses and letters")
        board, missed, letters = row
        if max(len(missed) - len(start.missed), len(letters)) > MAX_MISSES:
            raise ReprieveError(f"it is absurdly deep, with over {MAX_MISSES} guesses in a game")
        position = Position(board, missed)
        if not letters or not are_letters(missed + letters) or not is_spelled(board + letters):
            raise ReprieveError(f"the move {quoted(row)} is not written in letters")
        if position in moves:
            raise ReprieveError(f"it has two moves for {position}")
        moves[position] = letters
    return moves
