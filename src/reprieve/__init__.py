"""Reprieve: the Hangman engine that plays perfectly and proves it."""

from reprieve.cody import guess
from reprieve.errors import ReprieveError, ReprieveWarning
from reprieve.first_guesses import Opening, openings
from reprieve.hints import Hint, hint
from reprieve.mixed import Equilibrium, MixedStrategy, equilibrium
from reprieve.reviews import Review, ReviewedGuess, review
from reprieve.setters import CheatingSetter, EquilibriumSetter, RandomSetter, Setter
from reprieve.simulation import HardWord, Score, hardest, simulate
from reprieve.solver import Solution, solve
from reprieve.strategy import Strategy
from reprieve.sweeps import sweep
from reprieve.verification import Verdict, verify
from reprieve.words import WordList, load_words

__version__ = "0.1.0"

__all__ = [
    "CheatingSetter",
    "Equilibrium",
    "EquilibriumSetter",
    "HardWord",
    "Hint",
    "MixedStrategy",
    "Opening",
    "RandomSetter",
    "ReprieveError",
    "ReprieveWarning",
    "Review",
    "ReviewedGuess",
    "Score",
    "Setter",
    "Solution",
    "Strategy",
    "Verdict",
    "WordList",
    "equilibrium",
    "guess",
    "hardest",
    "hint",
    "load_words",
    "openings",
    "review",
    "simulate",
    "solve",
    "sweep",
    "verify",
]
