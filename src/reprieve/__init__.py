"""Reprieve: the Hangman engine that plays perfectly and proves it."""

from reprieve.cody import guess
from reprieve.errors import ReprieveError, ReprieveWarning
from reprieve.first_guesses import Opening, openings
from reprieve.hints import Hint, hint
from reprieve.simulation import HardWord, Score, hardest, simulate
from reprieve.solver import Solution, solve
from reprieve.strategy import Strategy
from reprieve.verification import Verdict, verify
from reprieve.words import WordList, load_words

__version__ = "0.1.0"

__all__ = [
    "HardWord",
    "Hint",
    "Opening",
    "ReprieveError",
    "ReprieveWarning",
    "Score",
    "Solution",
    "Strategy",
    "Verdict",
    "WordList",
    "guess",
    "hardest",
    "hint",
    "load_words",
    "openings",
    "simulate",
    "solve",
    "verify",
]
