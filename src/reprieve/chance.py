"""Random draws that a seed repeats."""

import random
from collections.abc import Mapping

from reprieve.errors import whole_number


def generator(seed: int | None, *context: object) -> random.Random:
    """With `context`, such as a position, one seed gives draws that are unrelated to each other."""
    if seed is None:
        return random.SystemRandom()  # A setter who watches many games must learn nothing.
    return random.Random(" ".join(map(str, [whole_number("the seed", seed, 0, 2**64), *context])))


def draw(odds: Mapping[str, int], source: random.Random) -> str:
    return source.choices(list(odds), list(odds.values()))[0]
