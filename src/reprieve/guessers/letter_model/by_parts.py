"""Play where the list has no candidate: a phrase word by word, and a word by the letter model."""

import re
from functools import cached_property, partial

from reprieve.engine import Job
from reprieve.game import BLANK, Goal, Position, Task
from reprieve.game.languages import BESIDE_AN_APOSTROPHE, ONE_LETTER_WORDS
from reprieve.game.spelling import MAX_LENGTH, SHOWN
from reprieve.guessers.evaluator import Evaluator
from reprieve.guessers.letter_model.letters import LetterModel
from reprieve.guessers.results import Hint, LetterValue, LetterValues, Part, hint_of
from reprieve.system.errors import ReprieveError
from reprieve.words import WordList, task_at

_LEARNING_TIME = 0.6  # The part of the time limit that learning the model may take.
_RUN = re.compile(f"[^{re.escape(SHOWN)}]{{1,{MAX_LENGTH}}}")  # Letters and blanks.


class PlayByParts(Evaluator):
    """Gives each letter's chance to hit. It learns its model only once it needs one.

    Unless it may `trust_list`, it takes even a word that fits the list to be unlisted.
    """

    def __init__(self, job: Job, *, trust_list: bool = True) -> None:
        super().__init__(job)
        self._words, self._trust_list = job.words, trust_list
        self._seconds, self._length = _LEARNING_TIME * job.seconds_left(), 0

    @cached_property
    def _runs(self) -> WordList:
        """The list, with its phrases cut into their words."""
        entries = self._words.entries
        if "".join(entries).isalpha():
            return self._words
        return self._words.only(sorted(set(_RUN.findall(" ".join(entries)))))

    @cached_property
    def _model(self) -> LetterModel:
        from reprieve.guessers.letter_model.learning import (
            learn,  # Only now: most hints need no model.
        )

        words = self._runs.entries
        report = partial(self.job.report_learning, self._length)
        return learn(words, seconds=self._seconds, cache=self.job.cache, progress=report)

    def letter_values(self, position: Position) -> LetterValues:
        chances = self._chances(position)[0].items()
        return LetterValues("hit", [LetterValue(letter, p, p, p) for letter, p in chances])

    def suggest(self, position: Position) -> Hint:
        chances, parts = self._chances(position)
        if not chances:
            raise ReprieveError(
                "no listed word fits, and every letter of the list has been guessed"
            )
        task = Task(self.job.goal, position, [], [])
        return hint_of(task, next(iter(chances)), "model", ([], 0), parts=parts)

    def _chances(self, position: Position) -> tuple[dict[str, float], list[Part]]:
        """Greatest first, with the words of the board taken to be independent."""
        self._length = len(position.board)
        missing: dict[str, float] = {}
        parts = []
        for word in map(position.of_part, position.board.split()):
            listed = self._by_list(word) if self._trust_list else None
            if not listed and word != position:
                listed = self._by_convention(word, ONE_LETTER_WORDS)
            for chances, part in [listed] if listed else self._by_runs(word):
                parts.append(part)
                for letter, chance in chances.items():
                    missing[letter] = missing.get(letter, 1.0) * (1 - chance)
        missing = dict.fromkeys(position.partial, 0.0) | {
            letter: chance for letter, chance in missing.items() if letter not in position.partial
        }
        order = sorted(missing, key=missing.__getitem__)
        return {letter: 1 - missing[letter] for letter in order}, parts

    def _by_runs(self, word: Position) -> list[tuple[dict[str, float], Part]]:
        """Each side of a hyphen or an apostrophe may be listed although the whole is not."""
        return [
            ("'" in word.board and self._by_convention(run, BESIDE_AN_APOSTROPHE))
            or (self._trust_list and run != word and self._by_list(run))
            or (run != word and self._by_convention(run, ONE_LETTER_WORDS))
            or self._by_model(run)
            for run in map(word.of_part, _RUN.findall(word.board))
            if BLANK in run.board
        ]

    def _by_list(self, word: Position) -> tuple[dict[str, float], Part] | None:
        task = task_at(self._words, Goal(), word)
        if not task.words:
            task = task_at(self._runs, Goal(), word)
        if not task.words or BLANK not in word.board:
            return None
        chances = (task if task.weight else task.unweighted()).hits()
        return chances, Part(word.board, len(task.words), *self._words.likeliest(task))

    def _by_convention(
        self, run: Position, known: dict[str, str]
    ) -> tuple[dict[str, float], Part] | None:
        """A lone letter, of which longer words teach nothing. The weights are by Zipf's law."""
        if run.board != BLANK:
            return None
        letters = known.get(self._words.spelling.language or "en", "")
        weights = {
            letter: 1 / rank
            for rank, letter in enumerate(letters, 1)
            if letter in self._words.alphabet and not run.has_guessed(letter)
        }
        chances = {letter: weight / sum(weights.values()) for letter, weight in weights.items()}
        return (chances, Part(BLANK, len(chances), list(chances))) if chances else None

    def _by_model(self, run: Position) -> tuple[dict[str, float], Part]:
        chances, likeliest = self._model.outlook(run.board, run.missed)
        untried = (word for word in likeliest if word not in run.tried)
        return chances, Part(run.board, 0, *self._words.censor.shown(untried))
