"""Many short lists of numbers, kept end to end in one array."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reprieve.guessers.advisor.fitted import Array


@dataclass(frozen=True, eq=False)
class Runs:
    values: Array
    sizes: Array  # Of the type that NumPy indexes by, which is narrower in a browser.

    @classmethod
    def read(cls, part: Mapping[str, Array], name: str) -> "Runs":
        return cls(part[name], part[f"{name}_sizes"].astype(np.intp))

    def stored(self, name: str) -> dict[str, Array]:
        """With sizes and not starts, as sizes compress far better."""
        return {name: narrowed(self.values), f"{name}_sizes": narrowed(self.sizes)}

    @cached_property
    def starts(self) -> Array:
        starts: Array = np.cumsum(self.sizes) - self.sizes
        return starts

    def take(self, chosen: Array) -> "Runs":
        sizes = self.sizes[chosen]
        shifts = self.starts[chosen] - (np.cumsum(sizes) - sizes)
        return Runs(self.values[np.repeat(shifts, sizes) + np.arange(sizes.sum())], sizes)

    def joined(self, counts: Array) -> "Runs":
        """Each new run is so many neighbours, at least one."""
        return Runs(self.values, np.add.reduceat(self.sizes, np.cumsum(counts) - counts))


def narrowed(numbers: Array) -> Array:
    """In the smallest type that holds them. None is negative."""
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))))
