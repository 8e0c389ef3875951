"""Looking into a saved strategy, and checking one."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from reprieve.analysis.verification import Certified, Verdict, check
from reprieve.engine import Job
from reprieve.equilibria import MixedStrategy, as_either
from reprieve.game import Position
from reprieve.game.notation import NOTHING
from reprieve.service.request import Request
from reprieve.strategy import DEFAULT_DEPTH, Strategy, forms
from reprieve.system.errors import ReprieveError, argument
from reprieve.system.files import AnyPath

__all__ = ["DEFAULT_DEPTH", "Certified", "Verdict"]


@dataclass(frozen=True)
class Choice:
    """What a strategy does at one position."""

    letter: str | None  # None where the game is lost. Of a mixed strategy, its likeliest.
    candidates: int
    likeliest: list[str]
    hidden: int  # The offensive words that `likeliest` leaves out.
    wins: int | None = None  # For a fixed strategy: the candidates that it wins.
    probabilities: dict[str, float] | None = None  # For a mixed one.


def load(request: Request) -> Strategy | MixedStrategy:
    request.strategy = as_either(request.strategy)
    saved: Strategy | MixedStrategy = request.saved
    return saved


def verify(request: Request, optimal: bool, certificate: AnyPath | None) -> Verdict:
    saved = load(request)
    job = Job(goal=saved.goal, limits=request.limits, watcher=request.watcher)
    return check(job, saved, optimal=optimal, certificate=certificate)


def names_position(request: Request) -> bool:
    return bool(request.board is not None or request.missed or request.guessed)


def position(request: Request) -> Position:
    """The one that the request names, or else the strategy's only start."""
    saved = load(request)
    if names_position(request):
        return saved.position(request.board or NOTHING, request.misses)
    if len(saved.tasks) == 1:
        return saved.tasks[0].start
    how = f"{argument('board')} or {argument('length')}"
    if len(saved.lengths) == 1:
        shown = (task for task in saved.tasks if not saved.censor.hides_start(task))
        how = argument("board") + "".join(f", such as {t.start.board!r}" for t in islice(shown, 1))
    raise ReprieveError(f"{argument('json')} shows one position: choose it with {how}")


def choice(request: Request) -> Choice:
    saved, at = load(request), position(request)
    if isinstance(saved, MixedStrategy):
        hint = saved.hint_at(at, 0)
        found = hint.candidates, hint.likeliest, hint.hidden
        return Choice(next(iter(hint.probabilities)), *found, probabilities=hint.probabilities)
    plan, letters = saved.locate(at)
    here, entry = plan.task.at(at), next(forms.Tree(plan, saved.censor).entries(at, letters, 0))
    return Choice(letters[:1] or None, len(here.words), *saved.censor.likeliest(here), entry.wins)


def printed(request: Request, form: str, depth: int) -> Iterable[str]:
    """The lines of the form "text" or "dot": of the whole, or from the position that is named."""
    saved = load(request)
    if isinstance(saved, MixedStrategy):
        raise ReprieveError(
            f"a mixed strategy is no tree: look up its positions with {argument('board')}"
        )
    if not names_position(request):
        if form == "dot":
            return forms.dot_lines(forms.top_entries(saved.games, saved.censor, depth))
        return forms.text_lines(saved.games, saved.censor)
    plan, letters = saved.locate(at := position(request))
    entries = forms.Tree(plan, saved.censor).entries(at, letters, depth)
    return forms.dot_lines(entries) if form == "dot" else [str(next(entries))]
