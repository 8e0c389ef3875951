"""A player who guesses as people do. Its habits are assumed: docs/lookups.md lists them."""

import random
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate

from reprieve.game import BLANK, Goal, Policy, Position
from reprieve.game.spelling import SHOWN
from reprieve.guessers.vocabulary import Vocabulary
from reprieve.words import task_at

_VOWELS = "aeiouæøıаеиоуыэюяіαεηιουω"
_NEXT_LETTER = 0.8  # Each letter is so much as likely to be tried as the next commoner.
_SHORT_WORD = 5  # One vowel is enough for so many letters. A longer word gets two.
_WITH_A_CLUE = 0.5  # The least chance that it thinks of a word.
_MOST_KEPT = 50_000
_WORD = re.compile("[^{}]+".format(re.escape(SHOWN.replace("'", ""))))


class Casual:
    def __init__(self, vocabulary: Vocabulary, more_letters: str = "") -> None:
        """`more_letters` are those of the secrets. It tries any that its language lacks last."""
        self._vocabulary = vocabulary
        letters = dict.fromkeys(vocabulary.letters + more_letters)
        self._odds = {letter: _NEXT_LETTER**rank for rank, letter in enumerate(letters)}
        self._vowels = {one for one in letters if unicodedata.normalize("NFD", one)[0] in _VOWELS}
        self._least_thought = _WITH_A_CLUE * vocabulary.has_clue
        self._fitting: dict[Position, tuple[list[str], list[int]]] = {}
        self._between: dict[int, dict[str, Counter[str]]] = {}

    def policy(self, source: random.Random) -> Policy:
        return Policy(lambda position, _: self._guess(position, source), is_random=True)

    def _guess(self, position: Position, source: random.Random) -> str:
        board, guessed = position.board, position.board + position.missed
        letters = [letter for letter in self._odds if letter not in guessed]
        found = len(self._vowels.intersection(board))
        wants_vowel = found < (1 if len(board) <= _SHORT_WORD else 2)
        if found or self._least_thought or not self._vowels.intersection(letters):
            part = board if board.replace(BLANK, "a").isalpha() else _clearest(board)
            shown = 1 - part.count(BLANK) / len(part)
            is_thinking = source.random() < max(shown, self._least_thought)
            if is_thinking and (word := self._think_of(position.of_part(part), source)):
                letters = [letter for letter in letters if letter in word] or letters
                wants_vowel = False
            elif is_thinking and (letter := self._spell(part, guessed, source)):
                return letter
        if wants_vowel:
            letters = [letter for letter in letters if letter in self._vowels] or letters
        if not letters:
            return ""
        return source.choices(letters, list(map(self._odds.__getitem__, letters)))[0]

    def _think_of(self, position: Position, source: random.Random) -> str:
        if position not in self._fitting:
            if len(self._fitting) > _MOST_KEPT:
                self._fitting.clear()
            task = task_at(self._vocabulary.recalled(len(position.board)), Goal(), position)
            self._fitting[position] = list(task.words), list(accumulate(task.weights))
        words, sums = self._fitting[position]
        return source.choices(words, cum_weights=sums)[0] if words else ""

    def _spell(self, word: str, guessed: str, source: random.Random) -> str:
        """A letter for one blank, by how often its words have that between the same neighbours."""
        if len(word) not in self._between:
            self._between[len(word)] = _letters_between(self._vocabulary.recalled(len(word)))
        text = f" {word} "
        at = source.choice([at for at, mark in enumerate(text) if mark == BLANK])
        counts = self._between[len(word)].get(text[at - 1] + text[at + 1], Counter())
        letters = [letter for letter in counts if letter in self._odds and letter not in guessed]
        return source.choices(letters, [counts[one] for one in letters])[0] if letters else ""


def _letters_between(words: Iterable[str]) -> dict[str, Counter[str]]:
    """By the two neighbours. Either may be a blank, and a space is the edge of the word."""
    found = defaultdict[str, Counter[str]](Counter)
    text = f" {' '.join(words)} "
    for (before, letter, after), count in Counter(
        zip(text, text[1:], text[2:], strict=False)
    ).items():
        for key in (before + after, before + BLANK, BLANK + after, 2 * BLANK):
            found[key][letter] += count
    return found


def _clearest(board: str) -> str:
    """The unfinished word of a phrase that shows most of itself."""
    unfinished = (found[0] for found in _WORD.finditer(board) if BLANK in found[0])
    return min(unfinished, key=lambda word: word.count(BLANK) / len(word))
