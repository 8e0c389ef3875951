"""Play where the list has no candidate: a phrase word by word, and a word by the letter model."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from reprieve.game import BLANK, Goal, Policy, Position
from reprieve.game.languages import BESIDE_AN_APOSTROPHE, ONE_LETTER_WORDS
from reprieve.game.spelling import MAX_LENGTH, SHOWN
from reprieve.guessers.letter_model.letters import LetterModel
from reprieve.words import WordList, task_at

Learning = Callable[[float], object]  # Gets the fraction of the learning that is done.

_RUN = re.compile(f"[^{re.escape(SHOWN)}]{{1,{MAX_LENGTH}}}")  # Letters and blanks.


@dataclass(frozen=True)
class Part:
    """One word of a board. With no candidates, `likeliest` has the model's unlisted words."""

    board: str
    candidates: int
    likeliest: list[str]
    hidden: int = 0


class PlayByParts:
    """Gives each letter's chance to hit. It learns its model only once it needs one."""

    def __init__(
        self, words: WordList, seconds: float, learning: Learning | None, *, cache: bool
    ) -> None:
        self._words, self._seconds, self._learning, self._cache = words, seconds, learning, cache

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
        return learn(words, seconds=self._seconds, cache=self._cache, progress=self._learning)

    def policy(self, *, trust_list: bool = True) -> Policy:
        """Guesses the letter likeliest to hit."""
        return Policy(lambda at, _: next(iter(self.reckon(at, trust_list=trust_list)[0]), ""))

    def reckon(
        self, position: Position, *, trust_list: bool = True
    ) -> tuple[dict[str, float], list[Part]]:
        """The chances, greatest first, with the words of the board taken to be independent."""
        missing: dict[str, float] = {}
        parts = []
        for word in map(position.of_part, position.board.split()):
            listed = self._by_list(word) if trust_list else None
            if not listed and word != position:
                listed = self._by_custom(word, ONE_LETTER_WORDS)
            for chances, part in [listed] if listed else self._by_runs(word, trust_list):
                parts.append(part)
                for letter, chance in chances.items():
                    missing[letter] = missing.get(letter, 1.0) * (1 - chance)
        order = sorted(missing, key=missing.__getitem__)
        return {letter: 1 - missing[letter] for letter in order}, parts

    def _by_runs(self, word: Position, trust_list: bool) -> list[tuple[dict[str, float], Part]]:
        """Each side of a hyphen or an apostrophe may be listed although the whole is not."""
        return [
            ("'" in word.board and self._by_custom(run, BESIDE_AN_APOSTROPHE))
            or (trust_list and run != word and self._by_list(run))
            or (run != word and self._by_custom(run, ONE_LETTER_WORDS))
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
        task = task if task.weight else task.unweighted()
        held: Counter[str] = Counter()
        for candidate, weight in task.weighted().items():
            for letter in set(candidate).difference(word.board):
                held[letter] += weight
        total = task.weight
        chances = {letter: held[letter] / total for letter in sorted(held)}
        return chances, Part(word.board, len(task.words), *self._words.censor.likeliest(task))

    def _by_custom(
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
