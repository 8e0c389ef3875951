"""The public names. Each function is a few lines over a `Solver`."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from reprieve.analysis.cody import guess
from reprieve.analysis.grades import GradedGame, Grades, PlayerGrade, SkippedRow
from reprieve.analysis.grading import GAMES, Tally, grade_rows
from reprieve.analysis.reviews import Review, ReviewedGuess, review_game
from reprieve.analysis.rows import Rows
from reprieve.analysis.solve_files import SolveFiles
from reprieve.analysis.values import POSITIONS, PositionValues, values_of_rows
from reprieve.analysis.verification import Verdict, check
from reprieve.engine.job import HINT_SECONDS, Progress, Solver
from reprieve.engine.results import Hint, LetterValues, Opening, Solution, joined
from reprieve.equilibria import Equilibrium, MixedStrategy, as_either, as_mixed, summarise
from reprieve.equilibria.search import DEFAULT_GAP, Closing, Search
from reprieve.game import Spelling
from reprieve.game.goal import DEFAULT_LIVES, Goal
from reprieve.game.guesses import Tried
from reprieve.guessers.advisor import advisor_for, own_words
from reprieve.guessers.advisor.results import Advice
from reprieve.play.guesser import Guesser, Turn
from reprieve.play.matches import Match
from reprieve.play.scores import Fault, HardWord, HardWords, Ranking, Score
from reprieve.play.setters import (
    CheatingSetter,
    EquilibriumSetter,
    FairSetter,
    HardSetter,
    RandomSetter,
    Setter,
)
from reprieve.play.simulation import Player, Simulation
from reprieve.strategy import Strategy
from reprieve.strategy.saved import words_and_goal
from reprieve.sweeps import sweep
from reprieve.system.errors import ReprieveError, ReprieveWarning, quoted, require_function
from reprieve.system.files import AnyPath
from reprieve.system.limits import Limits
from reprieve.words import Lengths, Reader, Source, WordList, load_words, read_start, tasks_for
from reprieve.words.exclusions import read_kinds

__all__ = [
    "Advice",
    "CheatingSetter",
    "Equilibrium",
    "EquilibriumSetter",
    "FairSetter",
    "Fault",
    "Goal",
    "GradedGame",
    "Grades",
    "Guesser",
    "HardSetter",
    "HardWord",
    "Hint",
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
    "Strategy",
    "Turn",
    "Verdict",
    "WordList",
    "advise",
    "duel",
    "equilibrium",
    "grade",
    "guess",
    "hardest",
    "hint",
    "load_words",
    "openings",
    "review",
    "simulate",
    "solve",
    "sweep",
    "values",
    "verify",
]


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
    progress: Progress | None = None,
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
    limits = Limits(threads, time_limit, memory).started()
    listed, goal = words_and_goal(words, objective, lives, None, given, uncensored)
    solver, files = (
        Solver(listed, goal, limits, cache, progress),
        SolveFiles(output, certificate, overwrite),
    )
    files.require_writable(solver, lambda: tasks_for(listed, goal, length, board, missed, first))
    found = solver.forgetful().solutions(length, board=board, missed=missed, first=first)
    solution = joined(list(found))
    files.write(solver, solution.strategy)
    return solution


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
    progress: Progress | None = None,
) -> list[Opening]:
    """Every letter of the list that is not guessed yet, by length and then best first."""
    limits = Limits(threads, time_limit, memory).started()
    solver = Solver(*words_and_goal(words, objective, lives, None, given), limits, cache, progress)
    found = solver.forgetful().openings(length, board=board, missed=missed)
    return [one for each in found for one in each]


def hint(
    board: str,
    missed: str = "",
    words: Source | None = None,
    *,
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
    progress: Progress | None = None,
    uncensored: bool = False,
) -> Hint:
    """The best letter to guess now. Of equally good letters it gives the one likeliest to hit.

    Only the board `**` needs a `length`. With a mixed `strategy` the letter is drawn from it. The
    words and rules are by default its own, and otherwise `english`, `wins` and 6 lives.
    """
    limits = Limits(threads, time_limit, memory).started()
    saved = (
        None if strategy is None else as_mixed(strategy).of_lengths(length).with_censor(uncensored)
    )
    rules = words_and_goal(words, objective, lives, saved, given, uncensored)
    solver = Solver(*rules, limits, cache, progress)
    position = read_start(solver.words, board, missed, length, tried)
    return saved.hint_at(position, seed) if saved else solver.forgetful().hint_at(position)


def advise(
    board: str,
    missed: str = "",
    *,
    clue: str | None = None,
    language: str | None = None,
    words: Source | None = None,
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
    require_function("progress", progress)
    reader = Reader(None, Spelling(language, accents), read_kinds(exclude), uncensored=uncensored)
    own, limits = own_words(words, reader), Limits(1, time_limit, memory)
    solver = Solver(
        *words_and_goal(own, None, lives, None, given), limits, cache, learning=progress
    )
    position = read_start(solver.words, board, missed, length, tried)
    return advisor_for(solver, clue).advise(position)


def simulate(
    words: Source | Strategy | MixedStrategy = "english",
    length: Lengths = None,
    *,
    player: Player = "optimal",
    player_command: str | None = None,
    guess_time: float | None = None,
    log: AnyPath | None = None,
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
    progress: Progress | None = None,
    on_score: Callable[[Score], object] | None = None,
    overwrite: bool = False,
    uncensored: bool = False,
) -> list[Score]:
    """Play every secret, by default the listed words, through the referee, and score each length.

    A `Strategy` in place of `words` is played on its own words, by its own rules. So is a
    `MixedStrategy`, whose draws `seed` repeats. `on_score` gets each score as it is known.

    Your own player is a function of `board` and `missed`, or a program that `player_command`
    starts. It has `guess_time` seconds for each guess, and the file `log` gets its games.
    `games` plays only so many secrets, drawn by `seed`.
    """
    require_function("on_score", on_score)
    limits, scores = Limits(threads, time_limit, memory).started(), []
    saved = words.of_lengths(length) if isinstance(words, Strategy | MixedStrategy) else None
    rules = words_and_goal(words, objective, lives, saved, given, uncensored)
    solver = Solver(*rules, limits, cache, progress)
    simulation = Simulation(solver, player, saved, seed, player_command, guess_time)
    for found in simulation.scores(length, secrets, games, log, overwrite=overwrite):
        scores.append(found)
        if on_score:
            on_score(found)
    return scores


def hardest(
    words: Source | Strategy = "english",
    length: Lengths = None,
    *,
    top: int | None = None,
    lives: int | None = None,
    given: str | None = None,
    objective: str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Progress | None = None,
    uncensored: bool = False,
) -> HardWords:
    """The words that the best strategy misses most on: by default all it loses, at least 20."""
    if isinstance(words, MixedStrategy):
        raise ReprieveError("the hardest words of a mixed strategy are its setter's `secrets`")
    limits = Limits(threads, time_limit, memory).started()
    saved = words.of_lengths(length) if isinstance(words, Strategy) else None
    rules = words_and_goal(words, objective, lives, saved, given, uncensored)
    solver = Solver(*rules, limits, cache, progress)
    ranking = Ranking(top, solver.words.censor)
    for games in Match(solver, saved=saved).against_all(length):
        ranking.add(games)
    return ranking.hardest()


def duel(
    setter: Setter,
    player: Player | Strategy | MixedStrategy = "optimal",
    *,
    seed: int | None = None,
    limits: Limits | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> bool:
    """Let a player of `simulate`, or a strategy, finish a setter's game. True if it wins."""
    if not isinstance(setter, Setter):
        raise ReprieveError(f"setter must be a Setter, not {quoted(setter)}")
    task, saved = setter.task, None
    if isinstance(player, Strategy | MixedStrategy):
        saved, player = player.of_lengths(task.length), "optimal"
    words = saved or WordList(task.words, task.weighted(), task.spelling)
    rules = words_and_goal(words, None, task.goal.lives, saved, task.goal.given)
    solver = Solver(*rules, limits, cache, progress)
    Simulation(solver, player, saved, seed).against(setter)
    return setter.won


def review(
    word: str,
    guesses: str | Sequence[str],
    words: Source = "english",
    *,
    lives: int = DEFAULT_LIVES,
    given: str = "",
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Review:
    """Score the guesses, in the order made, against a perfect player who knows the list.

    Guesses in a list, or parted by commas or spaces, may be whole words. If the list lacks the
    word, the advisor's estimates stand in.
    """
    limits = Limits(threads, time_limit, memory).started()
    solver = Solver(*words_and_goal(words, None, lives, None, given), limits, cache, progress)
    return review_game(solver, word, guesses)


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
    progress: Tally | None = None,
) -> Grades:
    """Review many games, and tell each player's skill from its luck. The time is for each game.

    They come from a file of JSON Lines or CSV, or as rows of `word`, `guesses` and perhaps
    `player`. A bad row is among the `skipped`. `progress` gets the games done, and all games.
    A row's own `lives` and `given` hold for it, and its `list_sha256` must be that of `words`.
    """
    require_function("progress", progress)
    limits = Limits(threads, time_limit, memory)
    solver = Solver(*words_and_goal(words, None, lives, None, given), limits, cache)
    stated = [name for name, rule in (("lives", lives), ("given", given)) if rule is not None]
    return grade_rows(solver, GAMES.read(games, solver.words.spelling, encoding), progress, stated)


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
    progress: Progress | None = None,
) -> Iterator[PositionValues]:
    """Every letter's value in each position in turn, through one Solver. The time is for each.

    A position is a board, or a row of `board` and perhaps `missed`, `lives_left` and `tried`.
    A file of JSON Lines or CSV may have the rows.
    """
    limits = Limits(threads, time_limit, memory)
    solver = Solver(*words_and_goal(words, objective, lives, None, given), limits, cache, progress)
    return values_of_rows(solver, POSITIONS.read(positions, solver.words.spelling))


def verify(
    strategy: Strategy | MixedStrategy | AnyPath,
    *,
    optimal: bool = False,
    certificate: AnyPath | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    progress: Progress | None = None,
) -> Verdict:
    """Replay every word, without the native core, and confirm the cost claimed.

    That shows what the strategy achieves, not that none is better. With `optimal`, a new search
    checks that too. With the `certificate` from `solve`, a small checker does, and it is valid only
    if that proves the cost. Of a mixed strategy it recomputes both bounds, the upper by a search.
    """
    limits, saved = Limits(threads, time_limit, memory).started(), as_either(strategy)
    solver = Solver(WordList([]), saved.goal, limits, progress=progress)
    return check(solver, saved, optimal=optimal, certificate=certificate)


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
    threads: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    progress: Closing | None = None,
    overwrite: bool = False,
    uncensored: bool = False,
) -> Equilibrium:
    """Mix both sides' play until the bounds are within `gap`, or `time_limit` seconds have passed.

    `output` gets the best so far now and then, at the end, and after an interrupt. The words and
    lives are by default those of `resume` if it is given, and otherwise `english` and 6.
    """
    limits = Limits(threads, time_limit, memory).started()
    search = Search(gap, output, progress, overwrite)
    saved = None if resume is None else as_mixed(resume)
    chosen = saved and saved.of_lengths(length)
    solver = Solver(*words_and_goal(words, None, lives, chosen, given, uncensored), limits, cache)
    return summarise(search.run(solver, chosen.lengths if chosen else length, board, missed, saved))
