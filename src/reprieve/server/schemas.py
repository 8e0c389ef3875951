"""The shapes of answers for OpenAPI, made from the service's own results."""

from dataclasses import is_dataclass
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import create_model

from reprieve.service.types import json_names


@cache
def schema_of(kind: Any) -> Any:
    """FastAPI would describe a dataclass by itself, but would leave out its properties."""
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        fields: dict[str, Any] = {
            name: (
                schema_of(hints.get(name) or get_type_hints(getattr(kind, name).fget)["return"]),
                ...,
            )
            for name in json_names(kind)
        }
        return create_model(kind.__name__, **fields)
    origin, inner = get_origin(kind), tuple(map(schema_of, get_args(kind)))
    if origin is UnionType:
        return reduce(or_, inner)
    return origin[inner] if origin in (list, tuple, dict) else kind
