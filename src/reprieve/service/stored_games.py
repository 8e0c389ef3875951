"""A workspace's games against a setter, and the record by which each outlives the workspace.

A record is `G1-` and then packed JSON, with the word in it. The page keeps it, and sends it back.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from reprieve.game.keys import keys_for
from reprieve.game.rules import HINT
from reprieve.play.rounds import History
from reprieve.play.setters import Setter
from reprieve.service import games, puzzles
from reprieve.service.request import Request
from reprieve.system.errors import ReprieveError
from reprieve.system.packing import packed, unpacked
from reprieve.words import Reader
from reprieve.words.report import Report

_START = "G1-"  # With the version.
_MOST_REMEMBERED = 1000  # Words.
_DAMAGED = "that saved game is damaged, or from a later version of Reprieve"
_FIELDS = {"list", "lives", "given", "length", "seed", "setter", "category", "puzzle"}

Requester = Callable[..., Request]


@dataclass(frozen=True)
class GameState:
    """What the guesser may know."""

    id: str
    board: str
    missed: str
    guesses: str
    lives: int
    lives_left: int
    over: bool
    won: bool
    word: str | None  # None until the game is over.
    written: str | None  # The same, as the list had it.
    tried: tuple[str, ...]  # Whole words that were wrong.
    hints: int
    given: str
    clue: str | None
    category: str | None
    language: str | None
    keys: str
    saved: str  # The record.


@dataclass(frozen=True)
class StoredGame:
    setter: Setter
    request: Request  # Its words and rules, for the review.
    keys: str
    start: dict[str, Any]  # The fields that it was asked for with.
    history: History  # From before this game.
    lock: threading.Lock = field(default_factory=threading.Lock)

    def state(self, name: str) -> GameState:
        setter, goal, words = self.setter, self.request.goal, self.request.word_list
        history = {kind: some[-_MOST_REMEMBERED:] for kind, some in self.history._asdict().items()}
        record = {"start": self.start, **setter.record(), "won": setter.won, **history}
        return GameState(
            *(name, setter.board, setter.missed, setter.guesses, goal.lives, setter.lives_left),
            *(setter.over, setter.won, setter.word, setter.word and words.written(setter.word)),
            tried=tuple(word for word in setter.position.tried if word in setter.moves),
            hints=setter.moves.count(HINT),
            given=goal.given,
            clue=setter.clue,
            category=setter.category,
            language=puzzles.language_of(words),
            keys=self.keys,
            saved=_START + packed(record),
        )


def deal(ask: Requester, start: dict[str, Any], after: str | None) -> StoredGame:
    """`after` is the record of the game before. A word that was left unfinished comes back too."""
    (request, setter, word), history = _read(ask, **start), History()
    if after is not None:
        last = _record(after)
        history = History(last["seen"], last["again"])
        if last["start"].get("setter") != "cheating" and not last["start"].get("puzzle"):
            history = history.after(last["word"], won=bool(last.get("won")))
    if word is not None:
        game = games.friends_game(request, word)
    elif after is None or setter == "cheating":
        game = games.new_game(request, setter)
    else:
        history, game = games.dealer(request, setter).deal(history)
    if word is None:
        game.category = start.get("category") or game.category
    return StoredGame(game, request, _keys(request, word), start, history)


def resume(ask: Requester, saved: str) -> StoredGame:
    record = _record(saved)
    request, setter, word = _read(ask, **record["start"])
    game, history = (
        games.resumed_game(request, setter, record),
        History(record["seen"], record["again"]),
    )
    return StoredGame(
        game, request, _keys(request, word or record["word"]), record["start"], history
    )


def in_category(request: Request, category: str | None) -> Request:
    if not category:
        return request
    words = request.word_list
    return replace(
        request, words=Reader(categories=(category,)).narrow(words, Report(words.report.name))
    )


def _read(
    ask: Requester,
    setter: str = "fair",
    category: str | None = None,
    puzzle: str | None = None,
    **fields: Any,
) -> tuple[Request, str, str | None]:
    """The words and rules, the setter, and a friend's word."""
    if puzzle is None:
        return in_category(ask(**fields), category), setter, None
    friends = puzzles.from_link(puzzle)
    return friends.request(ask(**fields)), "fair", friends.word


def _keys(request: Request, word: str | None) -> str:
    words = request.word_list
    return keys_for(words.spelling.apply_to_letters(word or "") + words.alphabet, words.spelling)


def _record(saved: str) -> dict[str, Any]:
    try:
        record = dict(unpacked(saved[len(_START) :] if saved.startswith(_START) else ""))
        start = record["start"]
        labels = (start.get(name) or "" for name in ("list", "given", "category", "puzzle"))
        texts = [record["word"], record["clue"] or "", record["category"] or "", *labels]
        "".join(texts + record["moves"] + record["seen"] + record["again"])  # They must be text.
    except (ValueError, TypeError, LookupError, AttributeError):
        raise ReprieveError(_DAMAGED) from None
    if not _FIELDS.issuperset(start):
        raise ReprieveError(_DAMAGED)
    return record
