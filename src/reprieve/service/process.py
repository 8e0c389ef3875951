"""What a front end that has the process to itself may ask of it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from reprieve.system import process_memory
from reprieve.system.errors import ARGUMENT_FORM, ReprieveError
from reprieve.system.limits import read_size
from reprieve.system.machine import prepare_streams

__all__ = ["prepare_streams"]


def name_arguments(*, as_flags: bool) -> None:
    """How messages name an argument, for the rest of the current context."""
    ARGUMENT_FORM.set("--{}" if as_flags else "`{}`")


@contextmanager
def capping_memory(command: str, options: Mapping[str, Any]) -> Iterator[None]:
    """The option `memory` caps the whole process, and a refusal names a size that is enough."""
    if options.get("memory") is not None and command != "sweep":  # That is for its workers.
        process_memory.cap(read_size(options["memory"]))
    try:
        process_memory.require(0, "Python itself")
        yield
    except process_memory.TooLittleMemoryError as refusal:
        from reprieve.service.memory import enough_for  # Only now, as it loads every stage.

        size = process_memory.mebibytes(enough_for(command, options, refusal))
        raise ReprieveError(f"{refusal.complaint()}: {size} is enough for this command") from None
