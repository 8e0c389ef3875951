"""Chances as whole numbers, so that bounds can be computed from them exactly."""

import math
from collections.abc import Mapping

Odds = Mapping[str, int]  # Each letter's or word's chance is its share of the total.


def shares(odds: Odds) -> dict[str, float]:
    """The chances, greatest first."""
    total = sum(odds.values())
    return {key: odds[key] / total for key in sorted(odds, key=lambda key: (-odds[key], key))}


def reduced(odds: Odds) -> Odds:
    """The same chances in the least whole numbers, without those of 0."""
    divisor = math.gcd(*odds.values())
    return {key: value // divisor for key, value in odds.items() if value}
