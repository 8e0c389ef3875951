"""Which files an output may replace: Reprieve's own of its kind, and never an input."""

import gzip
import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import BinaryIO, NamedTuple, cast

from reprieve.system.errors import ReprieveError, argument
from reprieve.system.files import AnyPath, path_name, require_writable


class FileKind(NamedTuple):
    name: str  # With its article.
    is_own: Callable[[BinaryIO], bool]  # It gets the file, unpacked if it is gzipped.

    def require_replaceable(
        self, path: AnyPath, overwrite: bool, inputs: Iterable[AnyPath] = ()
    ) -> None:
        """Fails now, as saving would later. An empty file has nothing to lose."""
        name = path_name(path)
        if name == "-":
            raise ReprieveError(
                f"you must name a file for {self.name}: standard output has the results"
            )
        if any(is_same_file(name, other) for other in inputs):
            raise ReprieveError(f"{name!r} is an input, and {self.name} would overwrite it")
        require_writable(name)
        if (
            not overwrite
            and os.path.exists(name)
            and os.path.getsize(name)
            and not self._holds(name)
        ):
            raise ReprieveError(
                f"{name!r} exists, and is not {self.name} that this Reprieve wrote:"
                f" choose another name, or give {argument('overwrite')}"
            )

    def _holds(self, name: str) -> bool:
        with suppress(OSError, EOFError, zlib.error), open(name, "rb") as file:
            is_packed = file.peek(2).startswith(b"\x1f\x8b")
            return self.is_own(cast(BinaryIO, gzip.GzipFile(fileobj=file)) if is_packed else file)
        return False


def is_same_file(one: AnyPath, other: AnyPath) -> bool:
    """Under any name or link, and whether it exists yet or not."""
    try:
        return os.path.samefile(one, other)
    except (OSError, ValueError):
        return os.path.realpath(path_name(one)) == os.path.realpath(path_name(other))
