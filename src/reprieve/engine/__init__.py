"""The Solver, and what it alone uses: the bridge to the core, the cache and the opening book."""

from reprieve.engine.job import HINT_SECONDS, Solver
from reprieve.engine.outcome import Outcome, Solved
from reprieve.engine.results import Hint, Solution

__all__ = ["HINT_SECONDS", "Hint", "Outcome", "Solution", "Solved", "Solver"]
