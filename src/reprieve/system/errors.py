"""What Reprieve raises, and the checks that raise it for plain values."""

import numbers
import operator
import reprlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import SupportsIndex

ARGUMENT_FORM = ContextVar("ARGUMENT_FORM", default="`{}`")  # The command line makes it a flag.


class ReprieveError(Exception):
    """Bad input. The message is one line that names the cause."""


class ReprieveWarning(UserWarning):
    """Input was used, but not all of it, or not exactly as given."""


def argument(name: str) -> str:
    """An argument as a message names it: as the caller would write it."""
    form = ARGUMENT_FORM.get()
    return form.format(name.replace("_", "-") if form.startswith("--") else name)


def switched_off(name: str) -> str:
    """As `argument`, for one that is false."""
    return argument(f"no_{name}" if ARGUMENT_FORM.get().startswith("--") else f"{name}=False")


def quoted(value: object) -> str:
    """A user's value as it may stand in a message: short, on one line, with no control codes."""
    shortener = reprlib.Repr()
    shortener.maxstring = 80
    try:
        return shortener.repr(value)
    except ValueError:  # An integer with more digits than Python will print.
        return "a huge number"


def several(value: object) -> Iterable[object]:
    """For an argument that takes one value or many."""
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    # A check against the protocol alone would be slow.
    if isinstance(value, bool) or not isinstance(value, (int, SupportsIndex)):
        raise ReprieveError(f"{name} must be a whole number, not {quoted(value)}")
    number = operator.index(value)
    if number < least:
        raise ReprieveError(f"{name} must be at least {least}, not {quoted(number)}")
    if most is not None and number > most:
        raise ReprieveError(f"{name} must be at most {most:,}, not {quoted(number)}")
    return number


def fraction(name: str, value: object) -> float:
    if (
        not isinstance(value, numbers.Real)
        or isinstance(value, bool)
        or value < 0
        or not value <= 1
    ):
        raise ReprieveError(f"{name} must be from 0 to 1, not {quoted(value)}")
    return float(value)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ReprieveError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")
    return value


def some_of(name: str, values: object, choices: Collection[str]) -> list[str]:
    """From a collection, or from text such as "a, b". They come in the order of `choices`."""
    named = values.lower().replace(",", " ").split() if isinstance(values, str) else several(values)
    chosen = {one_of(name, value, choices) for value in named}
    return [choice for choice in choices if choice in chosen]


def require_function(name: str, value: object) -> None:
    if value is not None and not callable(value):
        raise ReprieveError(f"{name} must be a function, not {quoted(value)}")


def require_kind(name: str, value: object, kind: type) -> None:
    if value is not None and not isinstance(value, kind):
        raise ReprieveError(f"{name} must be a {kind.__name__}, not {quoted(value)}")


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the imports of what an optional extra installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ReprieveError(
            f"this needs the extra {extra!r}, as {error.name} is not installed:"
            f" in a clone, `pip install '.[{extra}]'`"
        ) from None
