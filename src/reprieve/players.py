"""The players that a simulation can field."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from reprieve.referee import Player
from reprieve.rules import Position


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


def greedy(weights: Mapping[str, int]) -> Player:
    """Guesses the letter in most candidates."""

    def player(position: Position, candidates: Sequence[str]) -> str:
        if len(candidates) == 1:
            return "".join(sorted(set(candidates[0]).difference(position.board)))
        return commonest_first(position, candidates, weights)[0]

    return player


def entropy(weights: Mapping[str, int]) -> Player:
    """Guesses the letter whose answer says most, with ties to the one likelier to hit."""
    spell = greedy(weights)

    def player(position: Position, candidates: Sequence[str]) -> str:
        if len(candidates) == 1:
            return spell(position, candidates)

        def rank(letter: str) -> tuple[float, int, str]:
            groups = position.answers(letter, candidates)
            sizes = {at: sum(map(weights.__getitem__, group)) for at, group in groups.items()}
            # The less this is the more entropy. Rounding lets equal splits tie.
            doubt = math.fsum(size * math.log2(size) for size in sizes.values() if size)
            return round(doubt, 9), sizes.get(position.after_miss(letter), 0), letter

        return min(set("".join(candidates)).difference(position.board), key=rank)

    return player


def following(moves: Mapping[Position, str], fallback: Player) -> Player:
    """Plays a strategy, and leaves the positions that it does not cover to `fallback`."""
    return lambda position, candidates: moves.get(position) or fallback(position, candidates)
