"""The JSON of the stored formats. Parsing takes many times its size, so it gets a look first."""

import json
import zlib
from contextlib import suppress

from reprieve.system import files, process_memory
from reprieve.system.errors import ReprieveError

_SAMPLES, _SAMPLE_BYTES = 64, 1 << 15
_SAMPLED = _SAMPLES * _SAMPLE_BYTES
_IMPLAUSIBLE = "it is mostly empty lists, bare numbers or repeats"
_LEAST_BYTES_A_LIST = 8  # The shortest that any format has is ["_","","a"].
_MOST_COMPRESSION = 200  # Real files shrink from 5 to 50 times, as no word or move is repeated.
_BYTES_A_VALUE = 150  # With what a replay then makes of it, as measured.


def expanded(data: bytes, name: str) -> bytes:
    """If it is gzipped, its start must be plausible before the rest is worth the time."""
    with suppress(zlib.error):
        start = zlib.decompressobj(wbits=31).decompress(data[:_SAMPLED], _SAMPLED)
        if len(start) == _SAMPLED and not _is_plausible(start):
            raise ReprieveError(f"{name} is damaged, or not Reprieve's: {_IMPLAUSIBLE}")
    return files.expanded(data, name)


def parse_json(data: bytes, name: str) -> object:
    """Raises `ValueError` or `RecursionError`, as `json.loads` does."""
    if len(data) > _SAMPLED:
        starts = range(0, len(data), len(data) // _SAMPLES)
        if not _is_plausible(b"".join(data[at : at + _SAMPLE_BYTES] for at in starts)):
            raise ValueError(_IMPLAUSIBLE)
    process_memory.require(bytes_to_parse(len(data), data.count(b",")), f"reading {name}")
    return json.loads(data)


def bytes_to_parse(size: int, commas: int) -> int:
    return 2 * size + _BYTES_A_VALUE * commas


def _is_plausible(sample: bytes) -> bool:
    """In every format, a number comes with a word or a name."""
    return (
        (sample.count(b"[") + sample.count(b"{")) * _LEAST_BYTES_A_LIST <= len(sample)
        and sample.count(b",") <= 2 * sample.count(b'"') + _SAMPLES
        and len(sample) <= _MOST_COMPRESSION * len(zlib.compress(sample))
    )
