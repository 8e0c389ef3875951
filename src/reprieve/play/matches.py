"""A player against every secret of a list, or against one setter, through the referee."""

import math
import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, repeat

from reprieve.engine import Job
from reprieve.equilibria import MixedStrategy
from reprieve.equilibria.mix import Mix
from reprieve.game import BLANK, Position, Task, by_length, referee
from reprieve.game.policy import Policy, entropy, greedy
from reprieve.guessers.advisor import advisor_for, for_advice
from reprieve.guessers.casual import Casual
from reprieve.guessers.letter_model.by_parts import PlayByParts
from reprieve.guessers.vocabulary import Vocabulary
from reprieve.play.scores import Games
from reprieve.play.setters import Setter
from reprieve.strategy import Strategy
from reprieve.strategy.replay import replay
from reprieve.system.errors import ReprieveError, ReprieveWarning, argument, one_of
from reprieve.system.odds import generator
from reprieve.words import Lengths, WordList, task_at, tasks_for

PLAYERS = ("optimal", "greedy", "entropy", "model", "advisor", "casual")
_HUGE_LIST = 30_000  # With more words, the referee in Python would take over a second.


class Match:
    """The player has a name, or is a saved strategy. It knows the Job's words."""

    def __init__(
        self,
        job: Job,
        player: str = "optimal",
        saved: Strategy | MixedStrategy | None = None,
        seed: int | None = None,
    ) -> None:
        if one_of("the player", player, PLAYERS) != "optimal" and saved:
            raise ReprieveError(f"a strategy is its own player: leave out {argument('player')}")
        self._job, self._player, self._saved = job.started(), player, saved
        self._source = generator(seed if saved or player == "casual" else None)
        for plan in saved.games if isinstance(saved, Strategy) else ():
            replay(plan)  # Greedy play must not cover up a missing branch.

    def against_all(
        self, lengths: Lengths = None, hidden: WordList | None = None, keeps_guesses: bool = False
    ) -> Iterator[Games]:
        """Each length's games, played to the end. By default the listed words are `hidden`.

        A saved strategy is played on all of its lengths.
        """
        listed, goal = self._job.words, self._job.goal
        if self._saved:
            tasks = sorted(self._saved.tasks, key=lambda task: task.length)
        else:
            tasks = tasks_for(listed if hidden is None else hidden, goal, lengths)
        groups = [
            t.words if hidden is None else task_at(hidden, goal, t.start).words for t in tasks
        ]
        if hidden is not None and self._saved:
            _mention_unplayed(len(hidden), sum(map(len, groups)))
            tasks, groups = list(compress(tasks, groups)), list(filter(None, groups))
        elif hidden is not None:  # The list may lack a shape of the secrets.
            tasks = [task_at(listed, goal, task.start) for task in tasks]
        is_huge = hidden is None and not self._saved and sum(map(len, groups)) > _HUGE_LIST
        if is_huge and self._player in ("optimal", "greedy") and not keeps_guesses:
            shapes = self._played_by_the_core(tasks)
        else:
            shapes = map(_played, tasks, groups, self._field(tasks), repeat(keeps_guesses))
        return map(_joined, by_length(tasks, shapes))

    def _played_by_the_core(self, tasks: Sequence[Task]) -> Iterator[Games]:
        searches = self._job.search_each(tasks)
        for task in tasks:
            self._job.report(task.length)
            found = next(searches).outcome if self._player == "optimal" else None
            before, more = task.goal.misses(task.start), b"\0"
            if len(task.words) > 1:
                more = self._job.play_out(task, found.letters if found else "")
            misses = {word: before + count for word, count in zip(task.words, more, strict=True)}
            lost = {word for word, count in misses.items() if count >= task.goal.lives}
            yield Games(task.length, misses, lost, found.lower == found.cost if found else None)

    def against(self, setter: Setter) -> None:
        """Plays the rest of its game."""
        if not setter.over:
            start = setter.task.start if self._saved else setter.position
            task = task_at(self._job.words, self._job.goal, start)
            setter.face(next(self._field([task]))[0], setter.position.candidates(task.words))

    @cached_property
    def _casual(self) -> Casual:
        return Casual(Vocabulary(self._job))

    def _field(self, tasks: Sequence[Task]) -> Iterator[tuple[Policy, bool | None]]:
        """A policy for each task and, if it comes from a search, whether that proved it."""
        searches = self._job.search_each([task for task in tasks if task.words])
        patient = self._job.with_time(math.inf)
        unlisted, model = (PlayByParts(patient, trust_list=one).policy() for one in (True, False))
        for task in tasks:
            self._job.report(task.length)
            policy, proved = greedy(task.weighted()), None
            if self._saved:
                game = self._saved.game_for(task.start)
                own = game.policy(self._source) if isinstance(game, Mix) else game.policy()
                policy = own.or_else(policy)
            elif self._player == "optimal" and task.words:
                plan = next(searches).plan()
                policy, proved = plan.policy().or_else(policy), plan.lower == plan.cost
            elif self._player == "entropy":
                policy = entropy(task.weighted())
            elif self._player == "advisor":
                job = for_advice(self._job).replace(goal=task.goal.with_rules("wins", None))
                policy = advisor_for(job).policy()
            elif self._player == "casual":
                policy = self._casual.policy(self._source)
            elif self._player == "model":
                policy = model
            yield policy.or_else(unlisted), proved


def _mention_unplayed(secrets: int, played: int) -> None:
    if not played:
        raise ReprieveError("no secret fits a board that the strategy starts from")
    if secrets > played:
        message = f"{secrets - played:,} secrets fit no board of the strategy, and were not played"
        warnings.warn(message, ReprieveWarning, stacklevel=4)


def _played(
    task: Task, secrets: Sequence[str], player: tuple[Policy, bool | None], keeps_guesses: bool
) -> Games:
    (policy, proved), misses, lost = player, {}, set()
    guesses = {word: list[str]() for word in secrets} if keeps_guesses else {}

    def answer(at: Position, letter: str, words: Sequence[str]) -> dict[Position, list[str]]:
        for word in words if task.goal.lives_left(at) > 0 else ():
            guesses[word].append(letter)
        return at.answers(letter, words)

    setter = answer if keeps_guesses else Position.answers
    for word, end in referee.play(policy, task.start, task.words, secrets, setter=setter):
        misses[word] = task.goal.misses(end)
        # A word with a letter that the list lacks is never finished.
        if task.goal.lives_left(end) <= 0 or BLANK in end.board:
            lost.add(word)
    return Games(task.length, misses, lost, proved, guesses=list(guesses.items()))


def _joined(shapes: Sequence[Games]) -> Games:
    """The games of one length."""
    first, *others = shapes
    for games in others:
        first.misses.update(games.misses)
        first.lost.update(games.lost)
    proofs = [games.proved for games in shapes if games.proved is not None]
    guesses = [game for games in shapes for game in games.guesses]
    return first._replace(proved=all(proofs) if proofs else None, guesses=guesses)
