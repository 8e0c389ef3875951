"""A strategy written out for people: the text form of 2001, and Graphviz's DOT."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from reprieve.game import BLANK, Position, Task
from reprieve.game.notation import unspaced, write_position
from reprieve.strategy.plan import Plan
from reprieve.strategy.replay import replay
from reprieve.words.censor import Censor

LISTED_BELOW = 12  # An entry with fewer candidates lists them.


class Entry(NamedTuple):
    position: Position
    letter: str  # Empty where the game is over.
    candidates: Sequence[str]
    wins: int
    parent: Position | None
    task: Task  # That of its plan.
    censor: Censor

    @property
    def key(self) -> str:
        return write_position(self.position, self.task.spelling)

    @property
    def heading(self) -> str:
        return f"{len(self.position.guessed) - len(self.task.goal.given)}. {self.key}"

    @property
    def verdict(self) -> str:
        end = "lost" if BLANK in self.position.board else "won"
        letter = self.task.spelling.capitals(self.letter)
        return f"{letter or end} [{self.wins}/{len(self.candidates)}]"

    def __str__(self) -> str:
        listed = self.candidates if not self.letter or len(self.candidates) < LISTED_BELOW else ()
        shown, hidden = self.censor.shown(listed)
        words = map(unspaced, map(self.task.spelling.capitals, shown))
        return " ".join([self.heading, self.verdict, *words]) + f" ({hidden} hidden)" * bool(hidden)


class Tree:
    """A plan that has been replayed, so that its wins and its cost are known to be true."""

    def __init__(self, plan: Plan, censor: Censor) -> None:
        self.plan, self._censor = plan, censor
        misses = replay(plan)
        self._won = {word for word, count in misses.items() if count < plan.task.goal.lives}

    def entries(self, top: Position, letters: str = "", depth: float = math.inf) -> Iterator[Entry]:
        """The unfinished positions from `top` down, each followed by its miss, then its hits.

        Those that only offensive words fit are left out, as their boards would spell the words.
        """
        stack: list[tuple[Position, Sequence[str], str, Position | None, float]]
        stack = [(top, top.candidates(self.plan.task.words), letters, None, depth)]
        while stack:
            position, words, letters, parent, depth = stack.pop()
            letters = letters or self.plan.moves.get(position, "")
            wins = len(self._won.intersection(words))
            yield Entry(position, letters[:1], words, wins, parent, self.plan.task, self._censor)
            if not letters or depth == 0:
                continue
            answers = position.answers(letters[0], words)
            for after in sorted(answers, key=lambda at: (len(at.missed), len(answers[at]))):
                if BLANK in after.board and not self._censor.hides_all(answers[after]):
                    rest = letters[1:] if after.missed == position.missed else ""
                    stack.append((after, answers[after], rest, position, depth - 1))

    def from_start(self, depth: float = math.inf) -> Iterator[Entry]:
        task = self.plan.task
        return iter(()) if self._censor.hides_start(task) else self.entries(task.start, depth=depth)


def text_lines(plans: Sequence[Plan], censor: Censor) -> Iterator[str]:
    goal = plans[0].task.goal
    given = f" Given: {plans[0].task.spelling.capitals(goal.given)}." * bool(goal.given)
    trees = [Tree(plan, censor) for plan in plans]  # A flaw is refused before any line is out.
    yield f"Objective: {goal.objective}. Lives: {goal.lives}.{given}"
    yield "Each entry: guesses made. [board, misses] letter to guess [wins/candidates]"
    for tree in trees:
        task, cost, lower = tree.plan.task, tree.plan.cost, tree.plan.lower
        proof = "saved as proved" if lower == cost else f"saved as not proved, lower bound {lower}"
        forced = f" for the opening {task.spelling.capitals(task.first)}" if task.first else ""
        hidden = sum(map(censor.hides, task.words))
        words = f"{len(task.words)} words" + f" ({hidden} hidden)" * bool(hidden)
        yield ""
        yield f"Length {task.length}: {words}, cost {cost}, {proof}{forced}"
        yield from map(str, tree.from_start())


def dot_lines(entries: Iterable[Entry]) -> Iterator[str]:
    yield "digraph strategy {"
    yield '  rankdir=LR; node [shape=box, fontname="monospace"];'
    for entry in entries:
        name = _quoted(str(entry.position))
        label = _quoted(f"{entry.key}\n{entry.verdict}")
        yield f"  {name} [label={label}{'' if entry.letter else ', style=filled'}];"
        if entry.parent:
            is_miss = entry.parent.missed != entry.position.missed
            style = ' [style=dashed, label="miss"]' if is_miss else ""
            yield f"  {_quoted(str(entry.parent))} -> {name}{style};"
    yield "}"


def top_entries(plans: Sequence[Plan], censor: Censor, depth: int) -> list[Entry]:
    return [entry for plan in plans for entry in Tree(plan, censor).from_start(depth)]


def _quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'
