"""Strategies: what to guess at every position that play can reach."""

from reprieve.game import Position
from reprieve.game.rules import blank_board
from reprieve.strategy import document, file, forms
from reprieve.strategy.earlier import with_better_plans
from reprieve.strategy.plan import Plan
from reprieve.strategy.saved import Saved
from reprieve.system.errors import ReprieveError, whole_number
from reprieve.system.files import AnyPath

DEFAULT_DEPTH = 2


class Strategy(Saved[Plan]):
    """The guesses for one word length or several. `solve` and `Strategy.load` make one."""

    @classmethod
    def load(cls, path: AnyPath) -> "Strategy":
        return cls(file.parse(loaded := document.load(path)), loaded.list_sha256)

    def save(self, path: AnyPath, *, overwrite: bool = False) -> None:
        """Write JSON, gzipped if the name ends in .gz. A failure leaves any earlier file whole.

        Only with `overwrite` does it replace a file of another kind. Where the file has a better
        result for the same problem, that is kept.
        """
        file.KIND.require_replaceable(path, overwrite, self.inputs)
        document.save(file.pieces(with_better_plans(self.games, path), self.list_sha256), path)

    def letter(self, board: str, missed: str = "") -> str:
        """The letter to guess at a position that this strategy reaches."""
        position = self.position(board, missed)
        self.goal.require_unfinished(position)
        return self.locate(position)[1][0]

    def to_text(self, *, uncensored: bool = False) -> str:
        """An entry for every position, made to be searched in an editor."""
        return "\n".join(forms.text_lines(self.games, self.with_censor(uncensored).censor)) + "\n"

    def to_dot(self, depth: int = DEFAULT_DEPTH, *, uncensored: bool = False) -> str:
        """The positions within `depth` guesses of the start, for Graphviz."""
        censor = self.with_censor(uncensored).censor
        entries = forms.top_entries(self.games, censor, whole_number("the depth", depth, 0))
        return "\n".join(forms.dot_lines(entries)) + "\n"

    def locate(self, position: Position) -> tuple[Plan, str]:
        """The plan that reaches a position, and its letters from there: none if it is lost."""
        for plan in self.games:
            if plan.task.start.board == blank_board(position.board, plan.task.start.board):
                for reached, letters in plan.line(position.board):
                    if reached == position and (letters or self.goal.is_lost(position)):
                        return plan, letters
        self.goal.require_unfinished(position)
        raise ReprieveError(f"this strategy never reaches {position}; a hint solves any position")
