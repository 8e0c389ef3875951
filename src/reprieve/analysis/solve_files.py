"""The files that `solve` writes: the strategy, and its certificate."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from reprieve.certificates import writing
from reprieve.engine import Solver
from reprieve.game import Task
from reprieve.strategy import Strategy, file
from reprieve.system.errors import ReprieveError
from reprieve.system.files import AnyPath
from reprieve.system.outputs import is_same_file


class SolveFiles(NamedTuple):
    output: AnyPath | None
    certificate: AnyPath | None
    overwrite: bool

    def require_writable(self, solver: Solver, tasks: Callable[[], Sequence[Task]]) -> None:
        """Before the search, so that no work is lost."""
        inputs = solver.words.origin.files
        if self.output is not None:
            file.KIND.require_replaceable(self.output, self.overwrite, inputs)
        if self.certificate is not None:
            if self.output is not None and is_same_file(self.output, self.certificate):
                raise ReprieveError("the certificate would overwrite the strategy")
            writing.KIND.require_replaceable(self.certificate, self.overwrite, inputs)
            writing.require_certifiable(solver, tasks())

    def write(self, solver: Solver, strategy: Strategy) -> dict[int, int]:
        """It gives the bound that the certificate proves for each length, if there is one."""
        if self.output is not None:
            strategy.save(self.output, overwrite=self.overwrite)
        return (
            {} if self.certificate is None else writing.certify(solver, strategy, self.certificate)
        )
