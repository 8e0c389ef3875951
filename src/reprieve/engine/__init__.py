"""The Solver, and what it alone uses: the bridge to the core, the cache and the opening book."""

from reprieve.engine.outcome import Outcome, Solved
from reprieve.engine.results import Hint, Solution
from reprieve.engine.solver import HINT_SECONDS, Solver

__all__ = ["HINT_SECONDS", "Hint", "Outcome", "Solution", "Solved", "Solver"]
