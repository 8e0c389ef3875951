"""Answers the page's requests as the server would, from a workspace inside the worker."""

import json
import warnings
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, unquote

from reprieve.browser.pieces import MissingPiece
from reprieve.service.lists import load_words
from reprieve.service.stores import GoneError
from reprieve.service.types import DEFAULT_LIVES, Progress, ReprieveError, Watcher, plain
from reprieve.service.workspace import MAY_PREPARE, UnpreparedError, Workspace

# A `*` stands for the `name` of what is kept.
_ROUTES: dict[str, Callable[..., object]] = {
    "POST lists": Workspace.upload,
    "GET lists/*": Workspace.describe,
    "POST hint": Workspace.hint,
    "POST advise": Workspace.advise,
    "POST find": Workspace.find,
    "POST boards": Workspace.read_board,
    "POST difficulty": Workspace.difficulty,
    "POST think": Workspace.think,
    "POST letters": Workspace.letter_values,
    "POST puzzles": Workspace.puzzle_link,
    "POST games": Workspace.start_game,
    "GET games/*": Workspace.move,
    "POST games/*/guesses": lambda space, w, name, letter: space.move(w, name, letter),
    "POST games/*/words": lambda space, w, name, word: space.move(w, name, word),
    "POST games/*/hints": Workspace.take_hint,
    "POST lessons": Workspace.lesson,
    "POST results": Workspace.class_table,
    "POST strategies/*": lambda space, w, name, data: space.restore_strategy(w, data),
    "GET games/*/review": Workspace.review,
    "GET strategies/*": Workspace.strategy_file,
    "GET strategies/*/branch": Workspace.branch,
}

Reply = dict[str, Any]
Send = Callable[[str], object]


class _CalledOffError(Exception):
    pass


def workspace() -> Workspace:
    """The build makes one too, so that the page has its setup before the engine has loaded."""
    return Workspace(load_words(), DEFAULT_LIVES, 1, cache=True)


class Backend:
    """It replies in JSON: with a `status` and a `body`, or with the piece that it `needs`."""

    def __init__(self) -> None:
        MAY_PREPARE.set(False)  # Languages are prepared when the site is built.
        warnings.simplefilter("ignore")  # The answers say all that a warning would.
        self._space = workspace()

    def answer(
        self, method: str, url: str, body: memoryview, is_wanted: Callable[[], bool], send: Send
    ) -> str:
        """A search asks `is_wanted` as it goes. `send` gets the lines of a stream."""

        def watcher(_: Progress) -> None:
            if not is_wanted():
                raise _CalledOffError

        return _replied(lambda: self._answer(method, url, bytes(body), watcher, send))

    def _answer(self, method: str, url: str, body: bytes, watcher: Watcher, send: Send) -> Reply:
        path, _, query = url.partition("?")
        parts, fields = path.split("/"), dict[str, Any](parse_qsl(query, keep_blank_values=True))
        if len(parts) > 1:
            fields["name"], parts[1] = unquote(parts[1]), "*"
        if path == "lists":
            weighted = fields.get("weighted")
            fields |= {"data": body, "weighted": weighted and weighted.lower() == "true"}
        elif path == "strategies/saved":
            fields["data"] = body
        elif body:
            fields |= json.loads(body)
        if path == "strategies":
            return self._solve(fields, watcher, send)
        found = _ROUTES[f"{method} {'/'.join(parts)}"](self._space, watcher, **fields)
        return {"status": 200, "body": found if isinstance(found, str) else _json(found)}

    def _solve(self, fields: dict[str, Any], watcher: Watcher, send: Send) -> Reply:
        def watch(now: Progress) -> None:
            watcher(now)
            send(_json({"progress": {"length": now.length, "nodes": now.nodes}}))

        done = self._space.solving(**fields)(watch, lambda one: send(_json({"result": one})))
        send(_json({"done": done}))
        return {"status": 200, "body": ""}


def _replied(work: Callable[[], Reply]) -> str:
    try:
        reply = work()
    except MissingPiece as missing:
        reply = {"needs": missing.args[0]}
    except _CalledOffError:
        reply = _refusal(499, "that was called off")
    except GoneError as error:
        reply = _refusal(404, error)
    except ReprieveError as error:
        reply = _refusal(400, error)
    except UnpreparedError as error:
        reply = _refusal(400, f"this site has no advice for {error.spelling.language}")
    return _json(reply)


def _refusal(status: int, cause: object) -> Reply:
    return {"status": status, "body": _json({"error": str(cause)})}


def _json(value: object) -> str:
    return json.dumps(value, default=plain)
