"""The strategy file. docs/strategies.md describes the format."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from reprieve.atomic import AnyPath, path_name, replacing
from reprieve.errors import ReprieveError, quoted, whole_number
from reprieve.notation import read_letter, read_position, spaced
from reprieve.rules import BLANK, Goal, Position
from reprieve.strategy.plan import Contents, Plan
from reprieve.task import Task
from reprieve.words.spelling import MAX_LENGTH, SHOWN, are_letters, fold_case
from reprieve.words.wordlist import MAX_TOTAL_WEIGHT

FORMAT = "reprieve-strategy"
VERSION = 1
MAX_BYTES = 256 << 20  # Once expanded.
MAX_MISSES = 128  # Past the start. It keeps replay linear, and no alphabet has so many letters.

_GZIP_MARK = b"\x1f\x8b"
_Kind = TypeVar("_Kind")
_json = json.JSONEncoder(ensure_ascii=False).encode


def write(contents: Contents, path: AnyPath) -> None:
    name = path_name(path)
    with replacing(name) as file:
        # No name or time goes into the gzip header, so that equal strategies are equal files.
        packer = zlib.compressobj(wbits=31) if name.lower().endswith(".gz") else None
        size = 0
        for text in _document(contents):
            data = text.encode()
            size += len(data)
            if size > MAX_BYTES:
                raise ReprieveError(
                    f"the strategy is over {MAX_BYTES >> 20} MiB: save fewer lengths"
                )
            file.write(packer.compress(data) if packer else data)
        file.write(packer.flush() if packer else b"")


def _document(contents: Contents) -> Iterator[str]:
    """The JSON in pieces, with a line for each move so that it can be searched and compared."""
    goal = contents.goal
    head = {"format": FORMAT, "version": VERSION, "objective": goal.objective, "lives": goal.lives}
    yield f'{_json(head)[:-1]}, "plans": ['
    for number, plan in enumerate(contents.plans):
        task = plan.task
        start = {
            "board": task.start.board,
            "missed": task.start.missed,
            "first": task.first or None,
        }
        weights = list(task.weights) if set(task.weights) != {1} else None
        yield ",\n" if number else "\n"
        yield _json(start | {"cost": plan.cost, "lower": plan.lower})[:-1]
        yield f',\n"words": {_json(list(task.words))},\n"weights": {_json(weights)},\n"moves": ['
        for index, ((board, missed), letters) in enumerate(plan.list_moves()):
            yield (
                ",\n" if index else "\n"
            ) + f"[{_json(board)}, {_json(missed)}, {_json(letters)}]"
        yield "\n]}"
    yield "\n]}\n"


def read(path: AnyPath) -> Contents:
    """Checks the form of the file. Only a replay can check the strategy."""
    name = path_name(path)
    document = _parse(_expanded(name), name)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ReprieveError(f"{name!r} is not a Reprieve strategy file")
    try:
        version = whole_number("its version", document.get("version"), 1)
        if version <= VERSION:
            goal = Goal(_field(document, "objective", str), _field(document, "lives", int))
            plans = [_plan(goal, plan) for plan in _field(document, "plans", list)]
            _require(
                len({plan.task.start.board for plan in plans}) == len(plans) > 0,
                "it must have one plan for each board",
            )
            return Contents(goal, plans)
    except ReprieveError as error:
        raise ReprieveError(f"{name!r} is damaged: {error}") from None
    raise ReprieveError(
        f"{name!r} has format version {quoted(version)}, and this Reprieve reads up to {VERSION}:"
        " upgrade it"
    )


def _expanded(name: str) -> bytes:
    try:
        with open(name, "rb") as file:
            source = gzip.open(file) if file.peek(2).startswith(_GZIP_MARK) else file  # noqa: SIM115
            data: bytes = source.read(MAX_BYTES + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise ReprieveError(f"{name!r} is a truncated or damaged gzip file") from None
    except OSError as error:
        raise ReprieveError(f"cannot read {name!r}: {error.strerror or error}") from None
    if len(data) > MAX_BYTES:
        raise ReprieveError(f"{name!r} holds more than the limit of {MAX_BYTES >> 20} MiB")
    return data


def _parse(data: bytes, name: str) -> object:
    try:
        return json.loads(data)
    except RecursionError:
        raise ReprieveError(f"{name!r} is nested too deeply to be a strategy file") from None
    except ValueError as error:
        if FORMAT.encode() in data[:200]:
            raise ReprieveError(f"{name!r} is truncated or damaged: {error}") from None
        raise ReprieveError(f"{name!r} is not a Reprieve strategy file") from None


def _plan(goal: Goal, plan: object) -> Plan:
    start = read_position(spaced(_field(plan, "board", str)), _field(plan, "missed", str))
    _require(len(start.board) <= MAX_LENGTH, f"a board has more than {MAX_LENGTH} places")
    _require(len(start.missed) <= MAX_MISSES, f"a plan starts after over {MAX_MISSES} misses")
    goal.require_unfinished(start)
    words = _field(plan, "words", list)
    _require(_are(str, words) and _is_spelled("".join(words)), "its words must be text of letters")
    _require(BLANK not in "".join(words), "its words must be text of letters")
    _require(fold_case(" ".join(words)) == " ".join(words), "its words must be in lower case")
    _require(words == sorted(set(words)), "its words must be in order, and not repeated")
    _require(start.candidates(words) == words, f"not all of its words fit {start}")
    weights = _field(plan, "weights", list, optional=True) or [1] * len(words)
    _require(
        len(weights) == len(words) and _are(int, weights) and min(weights) >= 0,
        "it must have a whole weight from 0 for each word",
    )
    _require(sum(weights) <= MAX_TOTAL_WEIGHT, "its weights would overflow")
    first = _field(plan, "first", str, optional=True)
    task = Task(goal, start, words, weights, first and read_letter("the first guess", first))
    moves = _moves(_field(plan, "moves", list), start)
    cost, lower = (
        whole_number(name, _field(plan, name, int), 0, 1 << 63) for name in ("cost", "lower")
    )
    return Plan(task, cost, lower, moves.items)


def _moves(rows: list[Any], start: Position) -> dict[Position, str]:
    moves = {}
    for row in rows:
        if type(row) is not list or len(row) != 3 or not _are(str, row):
            raise ReprieveError(f"the move {quoted(row)} is not a board, misses and letters")
        board, missed, letters = row
        if max(len(missed) - len(start.missed), len(letters)) > MAX_MISSES:
            raise ReprieveError(f"it is absurdly deep, with over {MAX_MISSES} guesses in a game")
        position = Position(board, missed)
        if not letters or not are_letters(missed + letters) or not _is_spelled(board + letters):
            raise ReprieveError(f"the move {quoted(row)} is not written in letters")
        if position in moves:
            raise ReprieveError(f"it has two moves for {position}")
        moves[position] = letters
    return moves


def _field(record: object, name: str, kind: type[_Kind], *, optional: bool = False) -> _Kind:
    """An optional field that is null gives an empty value."""
    value = record.get(name) if isinstance(record, dict) else None
    if value is None and optional:
        return kind()
    if not isinstance(value, kind):
        raise ReprieveError(f'"{name}" is missing, or of the wrong type')
    return value


def _is_spelled(text: str) -> bool:
    return are_letters("".join(set(text).difference(SHOWN, BLANK)))


def _are(kind: type, values: Iterable[object]) -> bool:
    return set(map(type, values)) <= {kind}


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise ReprieveError(complaint)
