"""A player against every word of a list, or against one setter."""

from collections import Counter
from collections.abc import Iterator

from reprieve.engine import Job
from reprieve.equilibria import MixedStrategy, as_either
from reprieve.play.bot_referee import GUESS_SECONDS
from reprieve.play.matches import PLAYERS
from reprieve.play.scores import Fault, Score
from reprieve.play.setters import Setter
from reprieve.play.simulation import Player, Simulation
from reprieve.service.request import Request
from reprieve.strategy import Strategy
from reprieve.strategy.saved import Saved
from reprieve.system import process_memory
from reprieve.system.confidence import interval
from reprieve.system.errors import ReprieveError, quoted, require_kind
from reprieve.system.files import AnyPath
from reprieve.system.limits import Limits
from reprieve.words import Reader, Source, WordList
from reprieve.words.wordlist import read_lengths

__all__ = [
    "GUESS_SECONDS",
    "PLAYERS",
    "Fault",
    "Player",
    "Score",
    "interval",
]

BYTES_TO_PLAY = 800  # For each word of one length: its moves, and its result.


def simulate(
    request: Request,
    player: Player,
    player_command: str | None,
    guess_time: float | None,
    secrets: Source | None,
    games: int | None,
    log: AnyPath | None,
    overwrite: bool,
    name: str | None,
) -> Iterator[Score]:
    """For each length in turn."""
    request.load_strategy(as_either)
    job, hidden = job_that_fits(request), None
    if secrets is not None:
        reader = Reader(weighted=False, uncensored=request.uncensored)
        hidden = request.read_alike(secrets, reader, request.spelling)
    if name is not None and not (isinstance(name, str) and name.strip()):
        raise ReprieveError(f"the player's name must be text, not {quoted(name)}")
    simulation = Simulation(job, player, request.saved, request.seed, player_command, guess_time)
    return simulation.scores(request.length, hidden, games, log, overwrite, name)


def duel(
    request: Request,
    setter: Setter,
    player: Player | Strategy | MixedStrategy,
    limits: Limits | None,
) -> bool:
    """The setter's game brings the words and the rules."""
    if not isinstance(setter, Setter):
        raise ReprieveError(f"setter must be a Setter, not {quoted(setter)}")
    require_kind("limits", limits, Limits)
    task = setter.task
    request.length, request.lives, request.given = task.length, task.goal.lives, task.goal.given
    if isinstance(player, Saved):
        request.strategy, player = player, "optimal"
    else:
        request.words = WordList.as_spelled(task.words, task.weighted(), task.spelling)
    job = request.job.replace(limits=limits or request.limits)
    Simulation(job, player, request.saved, request.seed).against(setter)
    return setter.won


def job_that_fits(request: Request) -> Job:
    job = request.timed_job()
    if request.saved is None and BYTES_TO_PLAY * len(job.words) > process_memory.left():
        sizes = Counter(map(len, job.words.entries))
        most = max(sizes[length] for length in read_lengths(request.length or sizes))
        process_memory.require(BYTES_TO_PLAY * most, "Python with these words")
    return job
