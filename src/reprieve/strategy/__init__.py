"""Strategies: what to guess at every position that play can reach."""

from reprieve.atomic import AnyPath
from reprieve.errors import ReprieveError, whole_number
from reprieve.notation import read_position
from reprieve.strategy import file, forms
from reprieve.strategy.plan import Contents

DEFAULT_DEPTH = 2


class Strategy:
    """The guesses for one word length or several. `solve` and `Strategy.load` make one."""

    def __init__(self, contents: Contents) -> None:
        if not isinstance(contents, Contents):
            raise ReprieveError("a Strategy comes from `solve`, or from `Strategy.load`")
        self._contents = contents

    @classmethod
    def load(cls, path: AnyPath) -> "Strategy":
        return cls(file.read(path))

    def save(self, path: AnyPath) -> None:
        """Write JSON, gzipped if the name ends in .gz. A failure leaves any earlier file whole."""
        file.write(self._contents, path)

    @property
    def lengths(self) -> list[int]:
        return self._contents.lengths

    def letter(self, board: str, missed: str = "") -> str:
        """The letter to guess at a position that this strategy reaches."""
        position = read_position(board, missed, self.lengths, self._contents.tasks[0].spelling)
        self._contents.goal.require_unfinished(position)
        return self._contents.locate(position)[1][0]

    def to_text(self) -> str:
        """An entry for every position, made to be searched in an editor."""
        return "\n".join(forms.text_lines(self._contents)) + "\n"

    def to_dot(self, depth: int = DEFAULT_DEPTH) -> str:
        """The positions within `depth` guesses of the start, for Graphviz."""
        entries = forms.top_entries(self._contents, whole_number("the depth", depth, 0))
        return "\n".join(forms.dot_lines(entries)) + "\n"
