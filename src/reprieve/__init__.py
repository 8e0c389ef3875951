"""Reprieve: the Hangman engine that plays perfectly and proves it."""

from reprieve.cody import guess
from reprieve.errors import ReprieveError, ReprieveWarning
from reprieve.hints import Hint, hint
from reprieve.simulation import Score, simulate
from reprieve.solver import Solution, solve
from reprieve.strategy import Strategy
from reprieve.words import WordList, load_words

__version__ = "0.1.0"

__all__ = [
    "Hint",
    "ReprieveError",
    "ReprieveWarning",
    "Score",
    "Solution",
    "Strategy",
    "WordList",
    "guess",
    "hint",
    "load_words",
    "simulate",
    "solve",
]
