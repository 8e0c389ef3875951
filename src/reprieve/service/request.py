"""What a user asked, whichever way it came. Only here does that become words, rules and a job."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from reprieve.engine import Job
from reprieve.engine.pool import EnginePool
from reprieve.game import Goal, Position, Spelling, Task
from reprieve.game.guesses import Tried, with_tried
from reprieve.game.notation import misses_among, read_letters, read_slots
from reprieve.guessers.advisor import no_words
from reprieve.strategy.saved import Saved
from reprieve.system.errors import ReprieveError
from reprieve.system.limits import Limits
from reprieve.system.progress import Watcher
from reprieve.system.version import provenance
from reprieve.words import Lengths, Reader, Source, WordList, read_start, task_at, tasks_for
from reprieve.words.wordlist import read_lengths


@dataclass(eq=False)
class Request:
    """The fields have the names of the library's keywords. None is one that was not given.

    A saved `strategy` brings its own words and rules, and any that are given must agree with it.
    """

    words: Source | None = None
    strategy: Any = None  # A `Strategy`, a `MixedStrategy`, or the path of either.

    # How to read the words.
    weighted: bool | None = None
    language: str | None = None
    accents: str | None = None
    exclude: str | Iterable[str] = ()
    encoding: str | None = None
    column: str | int | None = None
    clue_column: str | int | None = None
    category_column: str | int | None = None
    category: str | Iterable[str] | None = None
    layout: str | None = None
    uncensored: bool = False

    # The game.
    objective: str | None = None
    lives: int | None = None
    given: str | None = None
    length: Lengths = None
    board: str | None = None
    missed: str = ""
    guessed: str = ""  # Every guess, in place of the misses alone.
    partial: bool = False  # Whether a letter may be shown in only some of its places.
    tried: Tried = None
    clue: str | None = None
    seed: int | None = None

    # The search.
    threads: int | None = None
    time_limit: float | None = None
    memory: int | str | None = None
    cache: bool = True

    # What the front end chooses.
    watcher: Watcher | None = None
    pool: EnginePool | None = None  # Engines that outlive this request.
    default_words: str | None = "english"  # None for advice, which needs no list.
    tells_every_skip: bool = False  # If not, only skips that may have cost a word are warned of.
    board_is_exact: bool = False  # Whether it has one mark for each place, as a page sends it.

    made: float = field(default_factory=time.monotonic, init=False)

    def __post_init__(self) -> None:
        if isinstance(self.words, Saved):
            self.words, self.strategy = None, self.words
        self.limits = Limits(self.threads, self.time_limit, self.memory)
        if self.length is not None:
            self.length = read_lengths(self.length)  # An iterator could be read only once.

    @classmethod
    def of(cls, arguments: Mapping[str, Any], **more: Any) -> "Request":
        """From a front end's arguments, of which it takes those that name a field."""
        return cls(**{name: arguments[name] for name in _FIELDS.intersection(arguments)} | more)

    def load_strategy(self, load: Callable[[Any], Saved[Any]]) -> None:
        """Each kind of work says which kinds of strategy it takes."""
        if self.strategy is not None:
            self.strategy = load(self.strategy)

    @cached_property
    def saved(self) -> Any:
        """The lengths asked for of the strategy that was loaded, or None."""
        if not isinstance(self.strategy, Saved):
            return None
        return self.strategy.of_lengths(self.length).with_censor(self.uncensored)

    @cached_property
    def reader(self) -> Reader:
        return Reader.of(vars(self))

    @cached_property
    def word_list(self) -> WordList:
        source = self.default_words if self.words is None else self.words
        if source is None:
            return no_words(self.reader)
        if self.saved is None:
            return self.reader.load(source, tells_all=self.tells_every_skip)
        spelling, reader = self.saved.spelling, self.reader
        has_options = replace(reader, spelling=Spelling(), uncensored=False) != Reader()
        if self.words is None and not has_options and reader.spelling in (Spelling(), spelling):
            return Saved.word_list(self.saved)
        if reader.spelling == Spelling():
            words = self.read_alike(source, reader, spelling)
        else:
            words = Reader(spelling=spelling).load(reader.load(source))
        for task in self.saved.tasks:
            if task_at(words, task.goal, task.start).words != task.words:
                raise ReprieveError(f"the strategy is for other words of length {task.length}")
        return words

    @property
    def provenance(self) -> dict[str, str | None]:
        if self.saved is not None and self.words is None:
            return provenance(self.saved.list_sha256)
        return provenance(self.word_list.sha256 if self.word_list else None)

    def read_alike(self, source: Source, reader: Reader, spelling: Spelling) -> WordList:
        """Words that must agree with others, such as secrets with the list they are played on."""
        spelling = spelling if isinstance(source, WordList) else spelling.settled()
        return replace(reader, spelling=spelling).load(source, tells_all=self.tells_every_skip)

    @cached_property
    def spelling(self) -> Spelling:
        spelling: Spelling = (self.word_list if self.saved is None else self.saved).spelling
        return spelling

    @cached_property
    def goal(self) -> Goal:
        usual: Goal = Goal() if self.saved is None else self.saved.goal
        goal = usual.with_rules(self.objective, self.lives).giving(self.given, self.spelling)
        if self.saved is not None and goal != usual:
            raise ReprieveError(f"the strategy is for other rules: {usual}")
        return goal

    @cached_property
    def job(self) -> Job:
        """Its time limit is for each step, such as a move of a game."""
        goal, pool = self.goal, self.pool or EnginePool()
        return Job(self.word_list, goal, self.limits, self.cache, self.watcher, pool)

    def timed_job(self) -> Job:
        """Its time limit is for the whole request, and reading the words counts towards it."""
        job = self.job
        limits = job.limits.ending_in(job.limits.time_limit - (time.monotonic() - self.made))
        return job.replace(limits=limits)

    @cached_property
    def misses(self) -> str:
        """From `missed` and `guessed`."""
        if not self.guessed:
            return self.missed
        wrong = read_letters("the missed letters", self.missed, self.spelling)
        return wrong + misses_among(self.guessed, self.board or "", self.spelling)

    @cached_property
    def position(self) -> Position:
        if self.board_is_exact:
            return self.at(read_slots(self.board or "", self.misses, self.spelling))
        return self.at(
            read_start(self.word_list, self.board, self.misses, self.length, partial=self.partial)
        )

    def at(self, read: Position) -> Position:
        """One reading of the board, with the wrong words and the letters that are partly shown."""
        position = with_tried(read, self.tried, self.spelling, self.word_list)
        return position.partly_shown(self.answered) if self.partial else position

    @property
    def answered(self) -> str:
        """The letters that are known to be shown wherever they stand."""
        return read_letters("the guessed letters", self.guessed, self.spelling) + self.goal.given

    def tasks(self, first: str | None = None) -> list[Task]:
        """The games to solve: from the board, or from the start of each length."""
        return tasks_for(self.word_list, self.goal, self.length, self.board, self.misses, first)


_FIELDS = frozenset(one.name for one in fields(Request) if one.init)
