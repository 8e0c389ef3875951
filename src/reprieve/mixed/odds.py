"""Chances as whole numbers, so that bounds can be computed from them exactly."""

import math
from collections.abc import Mapping
from fractions import Fraction

Odds = Mapping[str, int]  # Each letter's or word's chance is its share of the total.

_MOST_DENOMINATOR = 100_000
_ROUNDING = 1e-11


def shares(odds: Odds) -> dict[str, float]:
    """The chances, greatest first."""
    total = sum(odds.values())
    return {key: odds[key] / total for key in sorted(odds, key=lambda key: (-odds[key], key))}


def reduced(odds: Odds) -> Odds:
    """The same chances in the least whole numbers, without those of 0."""
    divisor = math.gcd(*odds.values())
    return {key: value // divisor for key, value in odds.items() if value}


def simplest(odds: Odds) -> Odds:
    """The simple fractions that these odds were rounded from, if there are any: an LP's often."""
    total, common, fractions = sum(odds.values()), 1, {}
    for key, value in odds.items():
        fractions[key] = near = Fraction(value, total).limit_denominator(_MOST_DENOMINATOR)
        common = math.lcm(common, near.denominator)
        if abs(near - value / total) > _ROUNDING or common > total:
            return reduced(odds)
    return reduced({key: int(near * common) for key, near in fractions.items()})
