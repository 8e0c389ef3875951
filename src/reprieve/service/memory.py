"""A size of memory that is enough for a whole command, for the message that refuses a smaller one.

The stage that is refused knows only its own need. This adds up every stage that may follow, each
at its largest, from a count of the input that takes no memory itself.
"""

import gzip
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any, NamedTuple

from reprieve.certificates import checking, writing
from reprieve.guessers.advisor import bytes_for_advice
from reprieve.guessers.letter_model.learning import bytes_to_learn
from reprieve.service.matches import BYTES_TO_PLAY
from reprieve.system import files, safe_json
from reprieve.system.process_memory import TooLittleMemoryError
from reprieve.words import BUILT_IN
from reprieve.words.formats.detect import bytes_to_read
from reprieve.words.tasks import BYTES_A_SHAPE

_PYTHON_AND_A_SEARCH = 100 << 20
_BYTES_TO_SEARCH = 300  # For each word.
_BYTES_TO_MIX = 200 << 20  # HiGHS, and the replay of a mix.
_CHUNK = 1 << 16
_SHORTEST_LINE = 4
_MARKS = bytes(code for code in range(32, 127) if not chr(code).isalpha())


class _Size(NamedTuple):
    bytes: int = 0  # Once unpacked.
    entries: int = 0  # At most.
    marks: int = 0  # Spaces, digits and punctuation.
    commas: int = 0


_ENGLISH = _Size(1_100_000, 112_000)


def enough_for(command: str, given: Mapping[str, Any], refusal: TooLittleMemoryError) -> float:
    sources = given.get("words"), given["secrets"] if command == "simulate" else None
    lists = list(map(_size_of, filter(None, sources)))
    total = _PYTHON_AND_A_SEARCH + sum(bytes_to_read(one.bytes, one.entries) for one in lists)
    for name in ("file", "strategy", "resume", "output"):
        if given.get(name) and (saved := _size_of(given[name])).bytes:
            total += saved.bytes + safe_json.bytes_to_parse(saved.bytes, saved.commas)
            lists.append(_Size(saved.bytes // 4, saved.commas // 4))
    if not lists and command not in ("advise", "find"):
        lists.append(_ENGLISH)
    words, letters = sum(one.entries for one in lists), sum(one.bytes for one in lists)
    shapes = words if given.get("given") else min(words, sum(one.marks for one in lists))
    total += _BYTES_TO_SEARCH * words + 5 * letters + BYTES_A_SHAPE * shapes
    if command in ("simulate", "hardest"):
        total += BYTES_TO_PLAY * words
    if command in ("hint", "play") or given.get("secrets") or given.get("player") == "model":
        total += bytes_to_learn(words, letters)[0]
    needs_language = given.get("player") in ("advisor", "casual") or (
        command == "hardest" and any(map(given.get, ("against", "clue", "familiar", "secrets")))
    )
    if command in ("advise", "find", "play", "review", "grade") or needs_language:
        total += bytes_for_advice(given["language"], given["accents"], cache=not given["no_cache"])
    if command == "equilibrium":
        total += _BYTES_TO_MIX
    if proof := given.get("certificate"):
        is_checked = command == "verify"
        total += checking.bytes_needed(proof, words) if is_checked else writing.bytes_needed(words)
    return max(total, refusal.needed + _PYTHON_AND_A_SEARCH)


def _size_of(source: str) -> _Size:
    if source in BUILT_IN:
        return _ENGLISH
    if source == "-":  # What has been read is gone, and only its size is known.
        size = files.STREAMED.get() + (_counted(sys.stdin.buffer).bytes if sys.stdin else 0)
        return _Size(size, size // _SHORTEST_LINE, 0, size // _SHORTEST_LINE)
    if not os.path.isfile(source):
        return _Size()
    with suppress(OSError, EOFError, zlib.error, zipfile.BadZipFile), open(source, "rb") as file:
        if file.peek(4).startswith(b"PK\3\4"):  # Each cell takes more than it will as text.
            size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            return _Size(size + 4 * os.path.getsize(source), size // 30, size // 30)
        return _counted(gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file)
    return _Size()


def _counted(stream: IO[bytes] | gzip.GzipFile) -> _Size:
    size = lines = others = marks = commas = 0
    while size <= files.MAX_BYTES and (chunk := stream.read(_CHUNK)):
        size, commas = size + len(chunk), commas + chunk.count(b",")
        lines += max(chunk.count(b"\n"), chunk.count(b"\r"))
        marks += len(chunk) - len(chunk.translate(None, _MARKS))
        others += len(re.findall(rb"[,;\t |]+", chunk)) if lines * 200 < size else 0
    return _Size(size, lines + others + 1, marks, commas)
