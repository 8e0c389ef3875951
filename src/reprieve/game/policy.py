"""A way to play: a position goes in, and a letter comes out."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from reprieve.game.rules import Position


class Policy(NamedTuple):
    """`guess` gets a position and the listed words that fit it, and gives a letter, or none.

    It may spell out a last candidate at once. Those letters are guessed for as long as they hit.
    """

    guess: Callable[[Position, Sequence[str]], str]
    is_random: bool = False  # Whether it may give another letter when it is asked again.

    def or_else(self, other: "Policy") -> "Policy":
        """`other` plays where this one has no letter."""
        return Policy(
            lambda at, candidates: self.guess(at, candidates) or other.guess(at, candidates),
            self.is_random or other.is_random,
        )


def commonest_first(
    position: Position, candidates: Sequence[str], weights: Mapping[str, int]
) -> list[str]:
    """The letters in the blanks: by the weight of their words, their number, then the alphabet."""
    weight: Counter[str] = Counter()
    words: Counter[str] = Counter()
    for word in candidates:
        for letter in set(word).difference(position.board):
            weight[letter] += weights[word]
            words[letter] += 1
    return sorted(words, key=lambda letter: (-weight[letter], -words[letter], letter))


def greedy(weights: Mapping[str, int]) -> Policy:
    """Guesses the letter in most candidates."""

    def guess(position: Position, candidates: Sequence[str]) -> str:
        if len(candidates) <= 1:
            return position.hidden_in(candidates)
        return commonest_first(position, candidates, weights)[0]

    return Policy(guess)


def entropy(weights: Mapping[str, int]) -> Policy:
    """Guesses the letter whose answer says most, with ties to the one likelier to hit."""

    def guess(position: Position, candidates: Sequence[str]) -> str:
        def rank(letter: str) -> tuple[float, int]:
            groups = position.answers(letter, candidates)
            sizes = {at: sum(map(weights.__getitem__, group)) for at, group in groups.items()}
            # The less this is the more entropy. Rounding lets equal splits tie.
            doubt = math.fsum(size * math.log2(size) for size in sizes.values() if size)
            return round(doubt, 9), sizes.get(position.after_miss(letter), 0)

        letters = position.hidden_in(candidates)
        return letters if len(candidates) <= 1 else min(letters, key=rank)

    return Policy(guess)
