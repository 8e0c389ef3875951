"""What a certificate says of a task, for both the writer and the checker."""

from collections.abc import Sequence
from typing import NamedTuple

from reprieve.game import Task
from reprieve.game.spelling import SHOWN
from reprieve.system.errors import quoted


class Game(NamedTuple):
    objective: str
    lives: int  # Those left, or 0 where they play no part.
    board: str
    missed: str
    first: str

    @classmethod
    def of(cls, task: Task) -> "Game":
        lives = task.goal.lives_left(task.start) if task.goal.has_lives else 0
        return cls(task.goal.objective, lives, task.start.board, task.start.missed, task.first)

    def __str__(self) -> str:
        named = ("from", self.board), ("missed", self.missed), ("first guess", self.first)
        parts = [f"{name} {quoted(text)}" for name, text in named if text]
        parts += [f"lives left {self.lives}"] * bool(self.lives)
        return f"{self.objective} {', '.join(parts)}"


def statement(task: Task, bound: int) -> bytes:
    *game, first = Game.of(task)
    fields = *game, SHOWN, first, len(task.words), _hash(task), bound
    return "\t".join(map(str, fields)).encode() + b"\n"


def word_list(task: Task) -> bytes:
    return "".join(map("{}\t{}\n".format, task.words, task.weights)).encode()


def totals_by_length(tasks: Sequence[Task], bounds: Sequence[int]) -> dict[int, int]:
    totals: dict[int, int] = {}
    for task, bound in zip(tasks, bounds, strict=True):
        totals[task.length] = task.goal.total([totals.get(task.length, 0), bound])
    return totals


def _hash(task: Task) -> str:
    """FNV-1a, which a checker can compute in three lines."""
    value = 0xCBF29CE484222325
    for byte in word_list(task):
        value = (value ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
    return f"{value:016x}"
