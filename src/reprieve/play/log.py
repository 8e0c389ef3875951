"""The log of a player's games, which `grade` reads. Each row has its rules, and names its list."""

import json
from typing import BinaryIO

from reprieve.game import Goal
from reprieve.play.bot_referee import Played
from reprieve.system.outputs import FileKind
from reprieve.system.version import provenance

_LONGEST_ROW = 1 << 20


def _is_log(file: BinaryIO) -> bool:
    """Rows with no hash may have been typed by hand, or be another program's."""
    rows = iter(lambda: file.readline(_LONGEST_ROW), b"")
    return all(row.startswith(b'{"word": ') and b'"list_sha256": ' in row for row in rows)


KIND = FileKind("a log of games", _is_log)


def row_of(game: Played, player: str, goal: Goal, list_sha256: str | None) -> bytes:
    row: dict[str, object] = {"word": game.word, "guesses": game.guesses, "player": player}
    row |= {"fault": game.fault.reason} if game.fault else {}
    row |= {"lives": goal.lives, "given": goal.given}
    return json.dumps(row | provenance(list_sha256)).encode() + b"\n"
