"""Play where the list has no candidate: a phrase word by word, and a word by the letter model."""

import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from reprieve import model
from reprieve.rules import BLANK, Goal, Position
from reprieve.task import task_at
from reprieve.words import WordList
from reprieve.words.spelling import MAX_LENGTH, SHOWN

Learning = Callable[[float], object]  # Gets the fraction of the learning that is done.

_RUN = re.compile(f"[^{re.escape(SHOWN)}]{{1,{MAX_LENGTH}}}")  # Letters and blanks.


@dataclass(frozen=True)
class Part:
    """One word of a board. With no candidates, `likeliest` has the model's unlisted words."""

    board: str
    candidates: int
    likeliest: list[str]


class Reckoner:
    """Gives each letter's chance to hit. It learns its model only once it needs one."""

    def __init__(
        self,
        words: WordList,
        seconds: float = math.inf,
        learning: Learning | None = None,
        *,
        cache: bool,
    ) -> None:
        self._words, self._seconds, self._learning, self._cache = words, seconds, learning, cache

    @cached_property
    def _runs(self) -> WordList:
        """The list, with its phrases cut into their words."""
        entries = self._words._entries
        if "".join(entries).isalpha():
            return self._words
        return self._words._only(sorted(set(_RUN.findall(" ".join(entries)))))

    @cached_property
    def _model(self) -> model.LetterModel:
        words = self._runs._entries
        return model.learn(words, seconds=self._seconds, cache=self._cache, progress=self._learning)

    def reckon(
        self, position: Position, *, trust_list: bool = True
    ) -> tuple[dict[str, float], list[Part]]:
        """The chances, greatest first, with the words of the board taken to be independent."""
        guessed = position.guessed
        missing: dict[str, float] = {}
        parts = []
        for word in position.board.split():
            listed = self._by_list(word, guessed) if trust_list else None
            for chances, part in [listed] if listed else self._by_runs(word, guessed, trust_list):
                parts.append(part)
                for letter, chance in chances.items():
                    missing[letter] = missing.get(letter, 1.0) * (1 - chance)
        order = sorted(missing, key=missing.__getitem__)
        return {letter: 1 - missing[letter] for letter in order}, parts

    def _by_runs(
        self, word: str, guessed: set[str], trust_list: bool
    ) -> list[tuple[dict[str, float], Part]]:
        """Each side of a hyphen or an apostrophe may be listed although the whole is not."""
        return [
            (trust_list and run != word and self._by_list(run, guessed))
            or self._by_model(run, guessed)
            for run in _RUN.findall(word)
            if BLANK in run
        ]

    def _by_list(self, word: str, guessed: set[str]) -> tuple[dict[str, float], Part] | None:
        position = Position(word, _absent(word, guessed))
        task = task_at(self._words, Goal(), position)
        if not task.words:
            task = task_at(self._runs, Goal(), position)
        if not task.words or BLANK not in word:
            return None
        weights = task.weights if any(task.weights) else [1] * len(task.words)
        held: Counter[str] = Counter()
        for candidate, weight in zip(task.words, weights, strict=True):
            for letter in set(candidate).difference(word):
                held[letter] += weight
        total = sum(weights)
        chances = {letter: held[letter] / total for letter in sorted(held)}
        return chances, Part(word, len(task.words), task.likeliest())

    def _by_model(self, run: str, guessed: set[str]) -> tuple[dict[str, float], Part]:
        outlook = self._model.outlook(run, _absent(run, guessed))
        return outlook.chances, Part(run, 0, outlook.likeliest)


def _absent(word: str, guessed: set[str]) -> str:
    return "".join(sorted(guessed.difference(word)))
