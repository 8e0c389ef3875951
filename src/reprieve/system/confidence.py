"""How far a rate that was measured may be from the true one."""

import math
from collections.abc import Sequence

Z_95 = 1.959963984540054  # 95% of a normal distribution lies within so many deviations.


def interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's score interval, which holds up for few games and for rates near all or none."""
    if not games:
        return 0.0, 1.0
    middle, total = won + Z_95**2 / 2, games + Z_95**2
    half = Z_95 * math.sqrt(won * (games - won) / games + Z_95**2 / 4)
    return (middle - half) / total if won else 0.0, (middle + half) / total if won < games else 1.0


def paired_interval(differences: Sequence[float]) -> tuple[float, float]:
    """For their mean, after Agresti and Min (2005), so that a few equal ones prove little.

    It adds two made-up pairs: half of one at 1, half at -1, and one at 0.
    """
    count = len(differences) + 2
    mean = math.fsum(differences) / count
    variance = (math.fsum(one * one for one in differences) + 1) / count - mean * mean
    half = Z_95 * math.sqrt(max(variance, 0) / count)
    return mean - half, mean + half
