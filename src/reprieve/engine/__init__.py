"""The search: the Job, and what it alone uses: the core, its engines, the cache and the book."""

from reprieve.engine.job import HINT_SECONDS, Job
from reprieve.engine.outcome import Outcome, Solved
from reprieve.engine.results import Solution

__all__ = ["HINT_SECONDS", "Job", "Outcome", "Solution", "Solved"]
