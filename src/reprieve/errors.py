"""What Reprieve raises, and the checks that raise it for plain values."""

import operator
import reprlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import SupportsIndex


class ReprieveError(Exception):
    """Bad input. The message is one line that names the cause."""


class ReprieveWarning(UserWarning):
    """Input was used, but not all of it, or not exactly as given."""


def quoted(value: object) -> str:
    """A user's value as it may stand in a message: short, on one line, with no control codes."""
    shortener = reprlib.Repr()
    shortener.maxstring = 80
    try:
        return shortener.repr(value)
    except ValueError:  # An integer with more digits than Python will print.
        return "a huge number"


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise ReprieveError(f"{name} must be a whole number, not {quoted(value)}")
    number = operator.index(value)
    if number < least:
        raise ReprieveError(f"{name} must be at least {least}, not {quoted(number)}")
    if most is not None and number > most:
        raise ReprieveError(f"{name} must be at most {most:,}, not {quoted(number)}")
    return number


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ReprieveError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")
    return value


def require_function(name: str, value: object) -> None:
    if value is not None and not callable(value):
        raise ReprieveError(f"{name} must be a function, not {quoted(value)}")


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the imports of what an optional extra installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ReprieveError(
            f"this needs the extra {extra!r}, as {error.name} is not installed:"
            f" in a clone, `pip install '.[{extra}]'` or `uv run --extra {extra} reprieve ...`"
        ) from None
