"""The library's public names. Each function turns its arguments into a request to the service."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from reprieve.service import (
    difficulty,
    equilibria,
    hints,
    lessons,
    matches,
    reviews,
    solving,
    strategies,
    sweeps,
    training,
)
from reprieve.service.cody import guess
from reprieve.service.difficulty import HardWord, HardWords
from reprieve.service.equilibria import DEFAULT_GAP, Equilibrium, MixedStrategy
from reprieve.service.games import (
    CheatingSetter,
    EquilibriumSetter,
    FairSetter,
    HardSetter,
    RandomSetter,
    Setter,
    Turn,
    games_in_turn,
)
from reprieve.service.hints import Advice, Found, Hint, LetterValues
from reprieve.service.lessons import ClassResults, Lesson
from reprieve.service.lists import load_words
from reprieve.service.matches import Fault, Player, Score
from reprieve.service.request import Request
from reprieve.service.reviews import (
    Comparison,
    GradedGame,
    Grades,
    PlayerGrade,
    PositionValues,
    Review,
    ReviewedGuess,
    Rows,
    SkippedRow,
)
from reprieve.service.solver import Guesser, Solver
from reprieve.service.strategies import Verdict
from reprieve.service.text_game import Step, TextGame
from reprieve.service.training import TEST_SHARE, TrainingPosition
from reprieve.service.types import (
    DEFAULT_LIVES,
    HINT_SECONDS,
    AnyPath,
    Goal,
    Lengths,
    Limits,
    Opening,
    Progress,
    ReprieveError,
    ReprieveWarning,
    Solution,
    Source,
    Strategy,
    Tried,
    WordList,
    require_function,
)

if TYPE_CHECKING:
    from distributed import Client

__all__ = [
    "Advice",
    "CheatingSetter",
    "ClassResults",
    "Comparison",
    "Equilibrium",
    "EquilibriumSetter",
    "FairSetter",
    "Fault",
    "Found",
    "Goal",
    "GradedGame",
    "Grades",
    "Guesser",
    "HardSetter",
    "HardWord",
    "Hint",
    "Lesson",
    "LetterValues",
    "Limits",
    "MixedStrategy",
    "Opening",
    "PlayerGrade",
    "PositionValues",
    "RandomSetter",
    "ReprieveError",
    "ReprieveWarning",
    "Review",
    "ReviewedGuess",
    "Score",
    "Setter",
    "SkippedRow",
    "Solution",
    "Solver",
    "Step",
    "Strategy",
    "TextGame",
    "TrainingPosition",
    "Turn",
    "Verdict",
    "WordList",
    "advise",
    "duel",
    "equilibrium",
    "find",
    "grade",
    "grade_class",
    "guess",
    "hardest",
    "hint",
    "lesson",
    "load_words",
    "openings",
    "positions",
    "review",
    "rounds",
    "simulate",
    "solve",
    "sweep",
    "values",
    "verify",
]

Searching = Callable[[int, int], object]  # Gets the length in hand, and the positions searched.

# What `progress` gets, for the functions that report on one stage of their work.
_REPORTS: dict[str, Callable[[Progress], tuple[float, ...]]] = {
    "learn": lambda now: (now.done,),
    "grade": lambda now: (now.done, now.total),
    "mix": lambda now: (now.length, *now.bounds),
    "sweep": lambda now: (now.done, now.total, now.running),
}


def _request(arguments: dict[str, Any], stage: str | None = None, **more: Any) -> Request:
    """From a function's `locals()`, as its keywords have the names of the request's fields."""
    require_function("progress", progress := arguments["progress"])

    def watcher(now: Progress) -> None:
        if stage is None:
            progress(now.length, now.nodes)
        elif now.stage == stage:
            progress(*_REPORTS[stage](now))

    return Request.of(arguments, watcher=None if progress is None else watcher, **more)


def solve(
    words: Source = "english",
    length: Lengths = None,
    *,
    first: str | None = None,
    board: str | None = None,
    missed: str = "",
    lives: int = DEFAULT_LIVES,
    given: str = "",
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Searching | None = None,
    certificate: AnyPath | None = None,
    output: AnyPath | None = None,
    overwrite: bool = False,
    uncensored: bool = False,
) -> Solution:
    """Find the best strategy for the words of one length, of several, or by default of all.

    It starts from `board` and `missed`, and with the guess `first`, where those are given.
    When `time_limit` seconds pass first, it is the best so far, and `proved` may be false.
    It is saved to the file `output`, and the proof of its lower bound to the file `certificate`.
    """
    return solving.solve(_request(locals()), first, output, certificate, overwrite)[0]


def openings(
    words: Source = "english",
    length: Lengths = None,
    *,
    board: str | None = None,
    missed: str = "",
    lives: int = DEFAULT_LIVES,
    given: str = "",
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Searching | None = None,
) -> list[Opening]:
    """Every letter of the list that is not guessed yet, by length and then best first."""
    return [one for each in solving.openings(_request(locals())) for one in each]


def hint(
    board: str,
    missed: str = "",
    words: Source | None = None,
    *,
    partial: bool = False,
    guessed: str = "",
    tried: Tried = None,
    length: int | None = None,
    lives: int | None = None,
    given: str | None = None,
    objective: str | None = None,
    threads: int | None = None,
    time_limit: float | None = HINT_SECONDS,
    memory: int | str | None = None,
    cache: bool = True,
    strategy: MixedStrategy | AnyPath | None = None,
    seed: int | None = None,
    progress: Searching | None = None,
    uncensored: bool = False,
) -> Hint:
    """The best letter to guess now. Of equally good letters it gives the one likeliest to hit.

    Only the board `**` needs a `length`. With a mixed `strategy` the letter is drawn from it. The
    words and rules are by default its own, and otherwise `english`, `wins` and 6 lives.
    If the board is `partial`, a blank may hold a shown letter, unless that was `guessed`.
    """
    return hints.hint(_request(locals()))


def advise(
    board: str,
    missed: str = "",
    *,
    clue: str | None = None,
    language: str | None = None,
    words: Source | None = None,
    partial: bool = False,
    guessed: str = "",
    tried: Tried = None,
    length: int | None = None,
    lives: int = DEFAULT_LIVES,
    given: str = "",
    time_limit: float | None = HINT_SECONDS,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Callable[[float], object] | None = None,
    accents: str | None = None,
    exclude: str | Iterable[str] = (),
    uncensored: bool = False,
) -> Advice:
    """The letter most likely to win against a person, who may pick any word, name or phrase.

    `words` are the likeliest secrets, but not the only ones. A language is prepared on first use,
    which comes on top of the time limit, and `progress` then gets the fraction done.
    """
    return hints.advise(_request(locals(), "learn", default_words=None))


def find(
    board: str,
    missed: str = "",
    *,
    contains: str = "",
    partial: bool = False,
    guessed: str = "",
    clue: str | None = None,
    language: str | None = None,
    words: Source | None = None,
    sort: str = "likely",
    top: int | None = None,
    tried: Tried = None,
    given: str = "",
    memory: int | str | None = None,
    cache: bool = True,
    progress: Callable[[float], object] | None = None,
    accents: str | None = None,
    exclude: str | Iterable[str] = (),
    uncensored: bool = False,
) -> Found:
    """Every word or phrase that fits: of `words`, or by default of all that the advisor knows.

    `sort` is "likely" or "alphabet". `progress` follows the preparing of a language.
    """
    return hints.find(_request(locals(), "learn", default_words=None), contains, sort, top)


def simulate(
    words: Source | Strategy | MixedStrategy = "english",
    length: Lengths = None,
    *,
    player: Player = "optimal",
    player_command: str | None = None,
    guess_time: float | None = None,
    log: AnyPath | None = None,
    name: str | None = None,
    secrets: Source | None = None,
    games: int | None = None,
    seed: int | None = None,
    lives: int | None = None,
    given: str | None = None,
    objective: str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Searching | None = None,
    on_score: Callable[[Score], object] | None = None,
    overwrite: bool = False,
    uncensored: bool = False,
) -> list[Score]:
    """Play every secret, by default the listed words, through the referee, and score each length.

    A `Strategy` in place of `words` is played on its own words, by its own rules. So is a
    `MixedStrategy`, whose draws `seed` repeats. `on_score` gets each score as it is known.

    Your own player is a function of `board` and `missed`, or a program that `player_command`
    starts. It has `guess_time` seconds for each guess. `log` gets the games, under `name`.
    `games` plays only so many secrets, drawn by `seed`.
    """
    request, scores = _request(locals()), []
    require_function("on_score", on_score)
    bot = player_command, guess_time
    for score in matches.simulate(request, player, *bot, secrets, games, log, overwrite, name):
        scores.append(score)
        if on_score:
            on_score(score)
    return scores


def hardest(
    words: Source | Strategy = "english",
    length: Lengths = None,
    *,
    secrets: str | Iterable[str] | None = None,
    against: str | None = None,
    familiar: bool = False,
    clue: str | None = None,
    language: str | None = None,
    seed: int | None = None,
    top: int | None = None,
    lives: int | None = None,
    given: str | None = None,
    objective: str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Searching | None = None,
    uncensored: bool = False,
) -> HardWords:
    """The words that the best strategy misses most on: by default all it loses, at least 20.

    With `secrets` it rates those words or phrases, listed or not. `familiar` keeps to words that
    everybody knows. `against` is "best", "advisor" or "casual", whose games `seed` varies.
    """
    request = _request(locals(), words=None if words == "english" else words)
    return difficulty.hardest(request, secrets, against, top, familiar)


def duel(
    setter: Setter,
    player: Player | Strategy | MixedStrategy = "optimal",
    *,
    seed: int | None = None,
    limits: Limits | None = None,
    cache: bool = True,
    progress: Searching | None = None,
) -> bool:
    """Let a player of `simulate`, or a strategy, finish a setter's game. True if it wins."""
    return matches.duel(_request(locals()), setter, player, limits)


def review(
    word: str,
    guesses: str | Sequence[str],
    words: Source = "english",
    *,
    lives: int = DEFAULT_LIVES,
    given: str = "",
    clue: str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Searching | None = None,
) -> Review:
    """Score the guesses, in the order made, against a perfect player who knows the list.

    Guesses in a list, or parted by commas or spaces, may be whole words. If the list lacks the
    word, or the guesser had a `clue`, the advisor's estimates stand in.
    """
    return reviews.review(_request(locals()), word, guesses)


def grade(
    games: Rows,
    words: Source = "english",
    *,
    lives: int | None = None,
    given: str | None = None,
    encoding: str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Callable[[int, int], object] | None = None,
) -> Grades:
    """Review many games, and tell each player's skill from its luck. The time is for each game.

    They come from a file of JSON Lines or CSV, or as rows of `word`, `guesses` and perhaps
    `player`. A bad row is among the `skipped`. `progress` gets the games done, and all games.
    A row's own `lives` and `given` hold for it, and its `list_sha256` must be that of `words`.
    """
    return reviews.grade(_request(locals(), "grade", encoding=None), [games], encoding)


def rounds(
    words: Source = "english",
    rounds: int | str = "all",
    *,
    setter: str = "fair",
    length: Lengths = None,
    lives: int = DEFAULT_LIVES,
    given: str = "",
    seed: int | None = None,
    uncensored: bool = False,
) -> Iterator[Setter]:
    """Games in turn: each word once, and then the lost ones. Play each before taking the next."""
    return games_in_turn(Request.of(locals()), setter, rounds)


def lesson(
    words: Source,
    output: AnyPath | None = None,
    *,
    title: str | None = None,
    category: str | Iterable[str] | None = None,
    length: Lengths = None,
    language: str | None = None,
    lives: int = DEFAULT_LIVES,
    given: str = "",
    hints: bool = False,
    timer: int | None = None,
    picture: str = "flower",
    order: str = "shuffled",
    worksheet: bool = False,
    site: str | None = None,
    qr: AnyPath | None = None,
    overwrite: bool = False,
    uncensored: bool = False,
) -> Lesson:
    """Make a lesson. `output` gets it as one HTML file, and `qr` gets its link on a `site`."""
    choices = {"title": title, "hints": hints, "timer": timer, "picture": picture, "order": order}
    return lessons.save(Request.of(locals()), output, worksheet, site, qr, overwrite, **choices)


def grade_class(
    results: AnyPath | Iterable[AnyPath],
    *,
    lesson: Lesson | AnyPath | None = None,
    output: AnyPath | None = None,
    overwrite: bool = False,
) -> ClassResults:
    """What pupils handed in, from files or folders. Bare codes need the `lesson`, or its link."""
    return lessons.grade_class(results, lesson, output, overwrite)


def values(
    positions: Rows,
    words: Source = "english",
    *,
    lives: int = DEFAULT_LIVES,
    given: str = "",
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Searching | None = None,
) -> Iterator[PositionValues]:
    """Every letter's value in each position in turn. The time is for each.

    A position is a board, or a row of `board` and perhaps `missed`, `lives_left` and `tried`.
    A file of JSON Lines or CSV may have the rows.
    """
    return map(_unless_skipped, reviews.values(_request(locals()), positions))


def positions(
    count: int,
    words: Source = "english",
    length: Lengths = None,
    *,
    player: str = "optimal",
    seed: int = 0,
    test_share: float = TEST_SHARE,
    lives: int = DEFAULT_LIVES,
    given: str = "",
    objective: str = "wins",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Searching | None = None,
    uncensored: bool = False,
) -> Iterator[TrainingPosition]:
    """So many different positions from the games of the "optimal", "greedy" or "random" player.

    Each has the fields of `values`, the `hits`, and its secret's `split`. The time is for each.
    """
    return training.positions(_request(locals()), count, player, test_share)


def _unless_skipped(found: PositionValues | SkippedRow) -> PositionValues:
    if isinstance(found, SkippedRow):
        raise ReprieveError(f"position {found.line}: {found.reason}")
    return found


def verify(
    strategy: Strategy | MixedStrategy | AnyPath,
    *,
    optimal: bool = False,
    certificate: AnyPath | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    progress: Searching | None = None,
) -> Verdict:
    """Replay every word, without the native core, and confirm the cost claimed.

    That shows what the strategy achieves, not that none is better. With `optimal`, a new search
    checks that too. With the `certificate` from `solve`, a small checker does, and it is valid only
    if that proves the cost. Of a mixed strategy it recomputes both bounds: the upper by a search,
    or from the `certificate`.
    """
    return strategies.verify(_request(locals()), optimal, certificate)


def equilibrium(
    words: Source | None = None,
    length: Lengths = None,
    *,
    board: str | None = None,
    missed: str = "",
    lives: int | None = None,
    given: str | None = None,
    gap: float = DEFAULT_GAP,
    output: AnyPath | None = None,
    resume: MixedStrategy | AnyPath | None = None,
    certificate: AnyPath | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Callable[[int, float, float], object] | None = None,
    overwrite: bool = False,
    uncensored: bool = False,
) -> Equilibrium:
    """Mix both sides' play until the bounds are within `gap`, or `time_limit` seconds have passed.

    `output` gets the best so far now and then, at the end, and after an interrupt. The words and
    lives are by default those of `resume` if it is given, and otherwise `english` and 6.
    The file `certificate` gets a proof of the upper bound.
    """
    request = _request(locals(), "mix", strategy=resume)
    return equilibria.summarise(equilibria.search(request, gap, output, overwrite, certificate))


def sweep(
    words: Source = "english",
    length: Lengths = None,
    *,
    output: AnyPath,
    lives: int | Iterable[int] = DEFAULT_LIVES,
    objective: str | Iterable[str] = "wins",
    first: str | Iterable[str] | None = None,
    given: str = "",
    client: "Client | str | None" = None,
    split: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Callable[[int, int, int], object] | None = None,
) -> list[Solution]:
    """Solve every combination, keeping each result in the folder `output`, and going on from it.

    `client` is a Dask `Client` or a scheduler's address. Without one, a local cluster gets
    `threads` and `memory`. `time_limit` is for each case, or for each part of one that is split.
    Without `cache`, what the folder already has is solved again. A later run may add lengths and
    lives: it returns its own combinations, and the folder's tables have those of every run.
    """
    request = _request(locals(), "sweep", objective=None, lives=None)
    return sweeps.sweep(request, output, objective, lives, first, client, split)
