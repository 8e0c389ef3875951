"""The library's objects that keep what they have searched from one question to the next."""

from collections.abc import Callable, Iterator

from reprieve.engine import HINT_SECONDS, Job
from reprieve.engine.results import Opening, Solution
from reprieve.game import Goal
from reprieve.game.guesses import Tried
from reprieve.guessers.proved import ProvedPlay
from reprieve.guessers.results import Hint, LetterValues
from reprieve.play.think import ThinkGame
from reprieve.system.errors import require_function, require_kind
from reprieve.system.limits import Limits
from reprieve.system.progress import Progress
from reprieve.words import Lengths, Source, load_words, read_start, tasks_for


class Solver:
    """Answers questions about one list and one goal. The limits are for each question.

    It keeps what it has searched for later questions, and any number of threads may ask at once.

    `progress(length, nodes)` is called as it works, and `learning(fraction)` in its place while a
    letter model is learned. Either may raise to stop the work.
    """

    def __init__(
        self,
        words: Source = "english",
        goal: Goal | None = None,
        limits: Limits | None = None,
        cache: bool = True,
        progress: Callable[[int, int], object] | None = None,
        learning: Callable[[float], object] | None = None,
        *,
        uncensored: bool = False,
    ) -> None:
        require_kind("goal", goal, Goal)
        require_kind("limits", limits, Limits)
        require_function("progress", progress)
        require_function("learning", learning)
        self._progress, self._learning = progress, learning
        listed = load_words(words, uncensored=uncensored)
        goal = (goal or Goal()).giving(None, listed.spelling)
        watcher = self._watch if progress or learning else None
        self._job = Job(listed, goal, limits or Limits(), cache, watcher)

    def _watch(self, now: Progress) -> None:
        if now.stage == "learn" and self._learning:
            self._learning(now.done)
        elif self._progress:
            self._progress(now.length, now.nodes)

    def solutions(
        self,
        length: Lengths = None,
        *,
        board: str | None = None,
        missed: str = "",
        first: str | None = None,
    ) -> Iterator[Solution]:
        """The best strategy for each length, as soon as it is found."""
        job = self._job.started()
        return job.solutions(tasks_for(job.words, job.goal, length, board, missed, first))

    def openings(
        self, length: Lengths = None, *, board: str | None = None, missed: str = ""
    ) -> Iterator[list[Opening]]:
        """For each length in turn, every letter of the list that is not guessed yet, best first."""
        job = self._job.started()
        return job.openings(tasks_for(job.words, job.goal, length, board, missed))

    def hint(
        self, board: str, missed: str = "", *, length: int | None = None, tried: Tried = None
    ) -> Hint:
        """The best letter now. Of equally good letters it gives the one likeliest to hit."""
        position = read_start(self._job.words, board, missed, length, tried)
        return ProvedPlay(self._job).hint(position)

    def letter_values(
        self, board: str, missed: str = "", *, length: int | None = None, tried: Tried = None
    ) -> LetterValues:
        """The chance to win after each letter, best first."""
        position = read_start(self._job.words, board, missed, length, tried)
        return ProvedPlay(self._job).letter_values(position)


class Guesser(ThinkGame):
    """Think of a word. `shape` is its number of letters, or such as "4 3" for a phrase.

    It may be the board too, for one with punctuation: "__. _____".
    The advisor guesses, with any `clue`. If the word is `listed`, the Solver does, with proof.
    """

    def __init__(
        self,
        shape: int | str,
        solver: Solver | None = None,
        *,
        clue: str | None = None,
        language: str | None = None,
        listed: bool = False,
        uncensored: bool = False,
    ) -> None:
        require_kind("solver", solver, Solver)
        job = (solver or Solver(limits=Limits(time_limit=HINT_SECONDS)))._job  # noqa: SLF001
        job = job.replace(words=job.words.with_censor(uncensored))
        super().__init__(job, shape, clue, language, listed)
