"""Logs of games in the shapes that programs keep them, as a row for each game."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from reprieve.analysis.rows import Form, Row, Rows
from reprieve.game import Spelling
from reprieve.game.replies import is_one_move
from reprieve.system.errors import ReprieveError, needs_extra
from reprieve.system.files import AnyPath, path_name

INSPECT_KEY = "reprieve"  # Where a sample's store has its game.

_GAMES = Form(
    {
        "word": ["secret", "secret_word", "answer", "target", "solution"],
        "guesses": ["guess", "moves", "guessed", "guessed_letters", "letters", "letter", "move"],
        "player": ["bot", "model", "agent", "name"],
        "lives": [],
        "given": [],
        "list_sha256": [],
        "shown_category": [],
        "game": ["game_id", "sample_id", "episode", "episode_id"],
        "epoch": [],
        "turn": ["step", "move_number", "guess_number"],
    },
    needed=["word", "guesses"],
    runs_on="guesses",
)
_NAMING_A_GAME = "word", "player", "game", "epoch"
_INSPECT_JSON = re.compile(rb'\s*\{\s*"version":\s*\d+,\s*"status":\s*"\w+",\s*"eval":')


def games_in(source: Rows, spelling: Spelling, encoding: str | None) -> Iterable[Row]:
    if isinstance(source, str | os.PathLike) and is_inspect_log(source):
        return _GAMES.read(_inspected_games(source), spelling)
    rows = list(_GAMES.read(source, spelling, encoding))
    good = [row for row in rows if not row.trouble]
    if not _has_a_row_for_each_guess(good):
        return rows
    return chain((row for row in rows if row.trouble), _joined(good))


def is_inspect_log(path: AnyPath) -> bool:
    with suppress(OSError):  # The reader of rows says what is wrong.
        if os.path.isfile(name := path_name(path)):
            with open(name, "rb") as file:
                return name.endswith(".eval") or bool(_INSPECT_JSON.match(file.read(200)))
    return False


def _inspected_games(path: AnyPath) -> list[dict[str, object]]:
    with needs_extra("evals"):
        from inspect_ai.log import read_eval_log

    name = path_name(path)
    try:
        log = read_eval_log(os.path.abspath(name), exclude_fields={"events", "messages"})
    except Exception as error:  # Inspect lets those of its zip and JSON readers through.
        raise ReprieveError(f"Inspect cannot read {name!r}: {str(error)[:200]!r}") from None
    games = [sample.store.get(INSPECT_KEY) or {} for sample in log.samples or []]
    if not any(games):
        raise ReprieveError(f"{name!r} has no games of the task reprieve/hangman")
    return [{"player": log.eval.model, **game} for game in games]


def _game_of(row: Row) -> tuple[str, ...]:
    word, *others = (str(row.fields.get(name, "")) for name in _NAMING_A_GAME)
    return word.casefold(), *others


def _has_a_row_for_each_guess(rows: Sequence[Row]) -> bool:
    """A `step` alone does not tell, as it may count the steps of training."""
    if 2 * sum(is_one_move(row.fields["guesses"]) for row in rows) < len(rows):
        return False
    return len(set(map(_game_of, rows))) < len(rows)


def _turn_of(row: Row) -> float | None:
    with suppress(KeyError, TypeError, ValueError):
        return float(row.fields["turn"])
    return None


def _joined(rows: Sequence[Row]) -> Iterator[Row]:
    """Games may be interleaved. A turn that comes again belongs to another game of that word."""
    games, seen = dict[object, list[Row]](), Counter[object]()
    for row in rows:
        game, turn = _game_of(row), _turn_of(row)
        # In a game with an id, it is a second try after a move that was refused.
        seen[game, turn] += turn is not None and "game" not in row.fields
        games.setdefault((game, seen[game, turn]), []).append(row)
    for moves in games.values():
        guesses = [row.fields["guesses"] for row in sorted(moves, key=lambda r: _turn_of(r) or 0)]
        yield Row(moves[0].line, moves[0].fields | {"guesses": guesses})
