"""All that a page can ask for, with the lists, games and strategies that it keeps meanwhile.

Any thread may call these methods. Each takes a watcher first, and then the fields of its request.
"""

import base64
import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from reprieve.analysis.solved_list import Branch, SolvedLength, SolvedList
from reprieve.analysis.verdicts import Review
from reprieve.engine.pool import EnginePool
from reprieve.game.spelling import LANGUAGES, SHOWN
from reprieve.guessers import advisor
from reprieve.guessers.advisor import IGNORED, MAX_CLUE, MAY_PREPARE, UnpreparedError, for_advice
from reprieve.guessers.finding import Found
from reprieve.guessers.proved import ProvedPlay
from reprieve.guessers.results import Advice, LetterValues
from reprieve.play.scores import HardWord
from reprieve.play.think import Turn, turn_at
from reprieve.service import (
    difficulty,
    games,
    hints,
    lessons,
    puzzles,
    quotas,
    reviews,
    stored_games,
)
from reprieve.service.difficulty import Rated
from reprieve.service.lessons import ClassTable, Handouts
from reprieve.service.request import Request
from reprieve.service.stored_games import GameState, StoredGame
from reprieve.service.stores import Store, StoredList, stored_list
from reprieve.strategy import Strategy, document, file
from reprieve.strategy.saved import Saved
from reprieve.system import machine
from reprieve.system.errors import ReprieveError, whole_number
from reprieve.system.limits import Limits
from reprieve.system.progress import Watcher
from reprieve.words import WordList, read_start
from reprieve.words.report import Report

__all__ = ["IGNORED", "MAX_CLUE", "MAY_PREPARE", "Branch", "UnpreparedError"]

DEFAULT_LIST = "default"

_Answers = Iterable[Mapping[str, Any]]  # Each has a `letter`, and its `places` from 1.


@dataclass(frozen=True)
class Setup:
    list: StoredList
    lives: int
    most_lives: int = quotas.MOST_LIVES
    upload_bytes: int = quotas.UPLOAD_BYTES
    survey_seconds: int = quotas.SOLVE_SECONDS
    languages: tuple[str, ...] = tuple(LANGUAGES)
    advice_languages: tuple[str, ...] = advisor.LANGUAGES
    shown: str = SHOWN  # The marks that a board shows from the start.
    # Those that look accented, but are no other letter's form.
    own_letters: dict[str, str] = field(
        default_factory=lambda: {code: one.own_letters for code, one in LANGUAGES.items()}
    )


@dataclass(frozen=True)
class ThinkState:
    turn: Turn
    doubtful: bool


@dataclass(frozen=True)
class ReadBoard:
    board: str


@dataclass(frozen=True)
class PuzzleLink:
    puzzle: str


@dataclass(frozen=True)
class StoredStrategy:
    id: str
    hardest: list[HardWord]
    hidden: int  # The offensive words that `hardest` leaves out.


@dataclass(frozen=True)
class StrategyName:
    id: str


class Workspace:
    def __init__(self, words: WordList, lives: int, threads: int | None, *, cache: bool) -> None:
        self._words, self._cache = words, cache
        self._lives = whole_number("lives", lives, 1, quotas.MOST_LIVES)
        spare = max(1, machine.cores() - 1)  # One core stays free for hints.
        self._threads = Limits(spare if threads is None else threads).threads
        self._lists = Store[WordList]("word list", quotas.STORED_LISTS)
        self._games = Store[StoredGame]("game", quotas.STORED_GAMES)
        self._strategies = Store[SolvedList]("strategy", quotas.STORED_STRATEGIES)
        self._quick_pool, self._slow_pool = EnginePool(), EnginePool()

    def _list(self, name: str) -> WordList:
        return self._words if name == DEFAULT_LIST else self._lists[name]

    def _quick(self, watcher: Watcher | None, list: str = DEFAULT_LIST, **fields: Any) -> Request:
        whole_number("lives", fields.get("lives", 1), 1, quotas.MOST_LIVES)
        limits = {"threads": 1, "time_limit": quotas.HINT_SECONDS, "cache": self._cache}
        limits |= {"memory": quotas.SHORT_SEARCH_BYTES}
        more = {"watcher": watcher, "pool": self._quick_pool, "board_is_exact": True}
        return Request.of(limits | more, words=self._list(list), **fields)

    def _slow(self, request: Request, seconds: float) -> Request:
        memory = min(quotas.LONG_SEARCH_BYTES, machine.memory() // 8)
        return replace(
            request, threads=self._threads, time_limit=seconds, memory=memory, pool=self._slow_pool
        )

    # Lists.

    def setup(self, watcher: Watcher) -> Setup:
        return Setup(self.describe(watcher, DEFAULT_LIST), self._lives)

    def describe(self, _: Watcher, name: str) -> StoredList:
        return replace(stored_list(self._list(name)), id=name)

    def upload(
        self,
        watcher: Watcher,
        data: bytes,
        name: str = "your list",
        base: str | None = None,
        **options: Any,
    ) -> StoredList:
        """With a `base`, the options are for the workspace's own list in place of `data`."""
        own = self._words
        reader = Request(**options, uncensored=own.uncensored).reader
        if base:
            words = reader.narrow(own, Report(own.report.name, uncensored=own.uncensored))
        else:
            words = reader.read_data(data, name, quotas.UPLOAD_BYTES)
        chosen = sorted(item for item in options.items() if item[1] is not None)
        digest = hashlib.sha256(f"{name, base, chosen}\n".encode() + data)
        return self.describe(watcher, self._lists.add(words, digest.hexdigest()[:24]))

    # A game that is played elsewhere.

    def hint(self, watcher: Watcher, **fields: Any) -> Turn:
        request = self._quick(watcher, **fields)
        turn = turn_at(player := ProvedPlay(request.job), request.position, request.word_list)
        return replace(turn, hint=turn.hint and hints.with_partial_fits(turn.hint, player, request))

    def letter_values(self, watcher: Watcher, **fields: Any) -> LetterValues:
        request = self._slow(self._quick(watcher, **fields), quotas.LETTERS_SECONDS)
        return hints.letter_values(request)

    def advise(self, watcher: Watcher, language: str | None = None, **fields: Any) -> Advice:
        return hints.advise(_for_advice(self._quick(watcher, **fields), language))

    def find(
        self,
        watcher: Watcher,
        contains: str = "",
        sort: str = "likely",
        top: int | None = None,
        listed: bool = False,
        language: str | None = None,
        **fields: Any,
    ) -> Found:
        request = self._quick(watcher, **fields)
        return hints.find(
            request if listed else _for_advice(request, language), contains, sort, top
        )

    def read_board(self, watcher: Watcher, text: str, list: str = DEFAULT_LIST) -> ReadBoard:
        return ReadBoard(read_start(self._list(list), text, "").board)

    def think(
        self,
        watcher: Watcher,
        shape: str,
        answers: _Answers = (),
        listed: bool = False,
        language: str | None = None,
        **fields: Any,
    ) -> ThinkState:
        game = games.think_game(self._quick(watcher, **fields), shape, listed, language)
        for answer in answers:
            game.recall(answer["places"], answer["letter"])
        return ThinkState(game.turn, game.doubtful)

    # Games against a setter.

    def start_game(
        self, _: Watcher, saved: str | None = None, after: str | None = None, **fields: Any
    ) -> GameState:
        """`saved` takes a game up again, and `after` deals the word that follows one."""
        if saved is None:
            game = stored_games.deal(self._for_a_game, fields, after)
        else:
            game = stored_games.resume(self._for_a_game, saved)
        return game.state(self._games.add(game))

    def _for_a_game(self, **fields: Any) -> Request:
        return self._quick(None, **fields)

    def puzzle_link(self, _: Watcher, list: str = DEFAULT_LIST, **fields: Any) -> PuzzleLink:
        return PuzzleLink(puzzles.to_link(puzzles.Puzzle(**fields), self._quick(None, list)))

    def difficulty(
        self, watcher: Watcher, word: str | None = None, language: str | None = None, **fields: Any
    ) -> Rated:
        return difficulty.for_a_friend(self._quick(watcher, **fields), word, language)

    def move(self, _: Watcher, name: str, guess: str | None = None) -> GameState:
        """With no `guess`, it only says how the game stands."""
        game = self._games[name]
        with game.lock:
            if guess is not None:
                game.setter.guess(guess)
            return game.state(name)

    def take_hint(self, _: Watcher, name: str) -> GameState:
        game = self._games[name]
        with game.lock:
            game.setter.hint()
            return game.state(name)

    def review(self, watcher: Watcher, name: str) -> Review:
        game = self._games[name]
        request = self._slow(replace(game.request, watcher=watcher), quotas.REVIEW_SECONDS)
        return reviews.review_game(request, game.setter)

    # Lessons.

    def lesson(
        self, watcher: Watcher, site: str, list: str, lives: int, given: str = "", **choices: Any
    ) -> Handouts:
        request = self._quick(watcher, list, lives=lives, given=given)
        request = stored_games.in_category(request, choices.pop("category", None))
        return lessons.handouts(request, site, **choices)

    def class_table(
        self, _: Watcher, files: Iterable[Mapping[str, str]], known: Iterable[str] = ()
    ) -> ClassTable:
        """Each file has a `name`, and its `data` in Base64."""
        try:
            named = [(one["name"], base64.b64decode(one["data"], validate=True)) for one in files]
        except ValueError:
            raise ReprieveError("the data of each file must be in Base64") from None
        return lessons.class_table(named, known)

    # Whole lists.

    def solving(
        self, time_limit: float = quotas.USUAL_SOLVE_SECONDS, **fields: Any
    ) -> Callable[[Watcher, Callable[[SolvedLength], object]], StoredStrategy]:
        """It refuses a bad request at once, and gives the long work, which reports each length."""
        job = self._slow(self._quick(None, **fields), time_limit).job

        def solve(watcher: Watcher, on_length: Callable[[SolvedLength], object]) -> StoredStrategy:
            solved = SolvedList(job.words)
            for length in solved.run(job.replace(watcher=watcher)):
                on_length(length)
            hardest = solved.ranking.hardest()
            return StoredStrategy(self._strategies.add(solved), hardest, hardest.hidden)

        return solve

    def restore_strategy(self, _: Watcher, data: bytes) -> StrategyName:
        """From what `strategy_file` gave."""
        loaded = document.read(data, "the strategy")
        saved = Strategy(file.parse(loaded), loaded.list_sha256)
        words = Saved.word_list(saved.with_censor(self._words.uncensored))
        return StrategyName(self._strategies.add(SolvedList(words, saved)))

    def branch(self, _: Watcher, name: str, board: str, missed: str = "") -> list[Branch]:
        return self._strategies[name].branch(board, missed)

    def strategy_file(self, _: Watcher, name: str) -> str:
        strategy = self._strategies[name].strategy()
        return "".join(file.pieces(strategy.games, strategy.list_sha256))


def _for_advice(request: Request, language: str | None) -> Request:
    return replace(request, words=for_advice(request.job, language).words)
