"""Chances as whole numbers, so that sums of them are exact, and draws that a seed repeats."""

import math
import random
from collections.abc import Mapping

from reprieve.system.errors import whole_number

Odds = Mapping[str, int]  # Each letter's or word's chance is its share of the total.


def shares(odds: Odds) -> dict[str, float]:
    """The chances, greatest first."""
    total = sum(odds.values())
    return {key: odds[key] / total for key in sorted(odds, key=lambda key: (-odds[key], key))}


def reduced(odds: Odds) -> Odds:
    """The same chances in the least whole numbers, without those of 0."""
    divisor = math.gcd(*odds.values())
    return {key: value // divisor for key, value in odds.items() if value}


def generator(seed: int | None, *context: object) -> random.Random:
    """With `context`, such as a position, one seed gives draws that are unrelated to each other."""
    if seed is None:
        return random.SystemRandom()  # A setter who watches many games must learn nothing.
    return random.Random(" ".join(map(str, [whole_number("the seed", seed, 0, 2**64), *context])))


def draw(odds: Odds, source: random.Random) -> str:
    return source.choices(list(odds), list(odds.values()))[0]
