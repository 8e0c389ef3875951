"""The fractions behind an optimum that HiGHS finds in floating point.

Their denominators can be too large to guess from 16 digits. So the error is computed in whole
numbers and solved for again with HiGHS's basis, which adds about a dozen digits each time.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import highspy

from reprieve.words.wordlist import MAX_TOTAL_WEIGHT

_ONE = 1 << 192  # A fraction needs twice the bits of its denominator, and a flow may be small.
_NOISE = 1 << 32  # In units of 1/_ONE.
_MOST_STEPS = 8
_ROUNDED_TOTAL = 10**13  # For odds whose fractions a file could not hold.


class LpError(Exception):
    """HiGHS gave no optimum, for a reason other than time."""


class Column(NamedTuple):
    """The rows with 1 in them, and those with -1."""

    plus: list[int]
    minus: list[int]


def refine(
    highs: Any, columns: Sequence[Column], costs: Sequence[int], bounds: Sequence[int]
) -> tuple[list[int], list[int]]:
    """The value of each column and the dual of each row, in units of 1/_ONE.

    `highs` has just found an optimum. Its type stubs lack the methods for the basis.
    """
    basic: list[int] = _result(*highs.getBasicVariables())  # Row r's slack has the number -1 - r.
    basis = {place: number for place, number in enumerate(basic) if number >= 0}
    tight = set(range(len(bounds))).difference(-1 - number for number in basic)
    by_place = {
        place: [(row, 1) for row in columns[number].plus if row in tight]
        + [(row, -1) for row in columns[number].minus if row in tight]
        for place, number in basis.items()
    }
    by_row: dict[int, list[tuple[int, int]]] = {row: [] for row in tight}
    for place, terms in by_place.items():
        for row, sign in terms:
            by_row[row].append((place, sign))
    values = [0] * len(columns)
    solved = _solve(by_row, bounds, highs.getBasisSolve)
    for place, number in basis.items():
        values[number] = solved[place]
    basic_costs = [costs[number] if number >= 0 else 0 for number in basic]
    return values, _solve(by_place, basic_costs, highs.getBasisTransposeSolve)


def odds(amounts: Sequence[int]) -> list[int]:
    """Whole numbers in the proportions of some of `refine`'s results."""
    kept = {at: amount for at, amount in enumerate(amounts) if amount > _NOISE**2}
    found = [0] * len(amounts)
    if len(kept) <= 1:
        found[min(kept, default=0)] = 1  # Where play never comes, any guess will do.
        return found
    total = sum(kept.values())
    shares = [Fraction(part, total).limit_denominator(MAX_TOTAL_WEIGHT) for part in kept.values()]
    common = math.lcm(*(share.denominator for share in shares))
    if common > MAX_TOTAL_WEIGHT or sum(shares) != 1:
        common = _ROUNDED_TOTAL
    for at, share in zip(kept, shares, strict=True):
        found[at] = round(share * common)
    return found


def _solve(
    equations: Mapping[int, Sequence[tuple[int, int]]],
    targets: Sequence[int],
    roughly: Callable[[list[float]], tuple[highspy.HighsStatus, Any]],
) -> list[int]:
    """An equation is a sum of unknowns, each with its sign. Only those in some sum are found."""
    unknowns = {unknown for terms in equations.values() for unknown, _ in terms}
    found = [0] * len(targets)
    for _ in range(_MOST_STEPS):
        errors = {
            at: targets[at] * _ONE - sum([found[unknown] * sign for unknown, sign in terms])
            for at, terms in equations.items()
        }
        if (largest := max(map(abs, errors.values()))) <= _NOISE:
            break
        scaled = [0.0] * len(targets)  # Scaled up, as HiGHS takes a tiny number for 0.
        for at, error in errors.items():
            scaled[at] = error / largest
        steps = _result(*roughly(scaled))
        for unknown in unknowns:
            found[unknown] += int(steps[unknown] * largest)
    return found


def _result(status: highspy.HighsStatus, array: Any) -> list[Any]:
    if status != highspy.HighsStatus.kOk:
        raise LpError("no basis")
    return list(array.tolist())
