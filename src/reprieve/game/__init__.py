"""Hangman itself: letters, boards, goals, policies and the referee. No search and no files."""

from reprieve.game.goal import Goal
from reprieve.game.policy import Policy
from reprieve.game.rules import BLANK, Position
from reprieve.game.spelling import Spelling
from reprieve.game.task import Task, by_length

__all__ = ["BLANK", "Goal", "Policy", "Position", "Spelling", "Task", "by_length"]
