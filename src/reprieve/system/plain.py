"""Results as JSON, for the command line and the server alike."""

import dataclasses
from functools import cache
from typing import Any

NOT_IN_JSON = {"json": False}  # As the `metadata` of a field.


def plain(value: Any) -> Any:
    """A dataclass becomes a dict of its fields and its properties, however deep it lies."""
    if dataclasses.is_dataclass(value):
        return {name: plain(getattr(value, name)) for name in json_names(type(value))}  # type: ignore[arg-type]
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value


@cache
def json_names(kind: type) -> list[str]:
    fields = [one.name for one in dataclasses.fields(kind) if one.metadata != NOT_IN_JSON]
    return fields + [name for name in dir(kind) if isinstance(getattr(kind, name), property)]
