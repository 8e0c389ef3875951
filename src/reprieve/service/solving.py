"""The best play for a whole list: its strategy, and the value of each first guess."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from reprieve.certificates import writing
from reprieve.engine.results import Opening, Solution, joined
from reprieve.service.request import Request
from reprieve.strategy import file
from reprieve.system.files import AnyPath


def solve(
    request: Request,
    first: str | None,
    output: AnyPath | None,
    certificate: AnyPath | None,
    overwrite: bool,
    on_length: Callable[[Solution], object] = id,
) -> tuple[Solution, list[Solution]]:
    """The whole and each length, which `on_length` also gets as soon as it is solved."""
    job, tasks = request.timed_job().without_pool(), request.tasks(first)
    # The files are checked before the search, so that no work is lost.
    inputs = job.words.origin.files
    if output is not None:
        file.KIND.require_replaceable(output, overwrite, inputs)
    if certificate is not None:
        writing.require_place(certificate, output, overwrite, inputs)
        writing.require_certifiable(job, tasks)
    lengths = []
    for solution in job.solutions(tasks):
        lengths.append(solution)
        on_length(solution)
    whole = joined(lengths)
    if output is not None:
        whole.strategy.save(output, overwrite=overwrite)
    if certificate is None:
        return whole, lengths
    bounds = writing.certify(job, whole.strategy, certificate).values()
    lengths = [replace(one, certified=n) for one, n in zip(lengths, bounds, strict=True)]
    return replace(whole, certified=job.goal.total(bounds)), lengths


def openings(request: Request) -> Iterator[list[Opening]]:
    """For each length in turn."""
    return request.timed_job().without_pool().openings(request.tasks())
