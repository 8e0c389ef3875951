"""Finds the codes that pupils hand in, wherever they stand, and makes a class's table of them.

`page/lesson-code.js` writes a code, and docs/lessons.md has its form.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from reprieve.lessons.lesson import CODE, ID_BYTES, Lesson
from reprieve.system.errors import ReprieveError
from reprieve.system.files import TooLargeError

_WON, _LOST = ("won", "won with a hint"), ("won at the second try", "lost")
OUTCOMES = ("", *_WON, *_LOST)
MOST_BYTES = 8 << 20  # Of one file, also once it is unpacked.

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, which survive being copied by hand.
_MISREAD = str.maketrans("OIL", "011")
# Mail may break a line after a hyphen. A group of the wrong size is found, to be reported.
_RESULT = re.compile(r"(?<![\w-])R([0-9]+)((?:-\s*[0-9A-Z]{1,10}){3,})", re.ASCII | re.I)
_WELL_FORMED = re.compile(r"\bR[0-9]+(?:-\s*[0-9A-Z]{5}){3}\b", re.ASCII | re.I)
_PRIME = 65521
_A_BYTE = 3  # Outcomes.


@dataclass(frozen=True)
class PupilResult:
    name: str
    played: int
    won: int  # At the first try.
    practise: list[str]  # The other words that were played.
    outcomes: list[str]  # One of `OUTCOMES` for each word of the lesson.


@dataclass(frozen=True)
class WordResult:
    word: str
    played: int  # By so many pupils.
    won: int


@dataclass(frozen=True)
class LessonResults:
    title: str
    pupils: list[PupilResult]
    words: list[WordResult]


@dataclass(frozen=True)
class SkippedResult:
    source: str
    reason: str


@dataclass(frozen=True)
class ClassResults:
    lessons: list[LessonResults]
    skipped: list[SkippedResult]


class _Handed(NamedTuple):
    lesson: str  # Its id.
    name: str
    outcomes: tuple[int, ...]


def has_results(data: bytes) -> bool:
    return bool(_WELL_FORMED.search(_text_in(data, "the file")))


def class_results(files: Iterable[tuple[str, bytes]], known: Iterable[str] = ()) -> ClassResults:
    """Each file has a name. The lessons are found in the files too, or among the `known` codes."""
    lessons = {one.id: one for one in map(Lesson.from_code, known)}
    handed, skipped = dict[_Handed, str](), list[SkippedResult]()
    for source, data in files:
        for found in _found_in(data, source):
            if isinstance(found, Lesson):
                lessons[found.id] = found
            elif isinstance(found, _Handed):
                handed.setdefault(found, source)  # A pupil may hand in both the file and the code.
            else:
                skipped.append(SkippedResult(source, found))
    lacking = "is for a lesson that is not among these: add the lesson's own file"
    skipped += [
        SkippedResult(source, f"the code of {one.name} {lacking}")
        for one, source in handed.items()
        if one.lesson not in lessons
    ]
    by_name = sorted(handed, key=lambda one: one.name.casefold())
    tables = (_table(one, [h for h in by_name if h.lesson == one.id]) for one in lessons.values())
    return ClassResults([table for table in tables if table.pupils], skipped)


def _found_in(data: bytes, source: str) -> Iterator[Lesson | _Handed | str]:
    """A string says what could not be read."""
    try:
        text = _text_in(data, source)
    except ReprieveError as error:
        yield str(error)
        return
    lessons, results = CODE.findall(text), list(_RESULT.finditer(text))
    if not (lessons or results):
        yield "it has no code of a pupil's results"
    for found in [*lessons, *results]:
        try:
            yield Lesson.from_code(found) if isinstance(found, str) else _handed(found)
        except ReprieveError as error:
            yield str(error)


def _text_in(data: bytes, name: str) -> str:
    """Codes are ASCII, so no encoding matters. A zip file may be a workbook, or a class's files."""
    if len(data) > MOST_BYTES:
        raise TooLargeError(name, MOST_BYTES)
    if data.startswith(b"PK\3\4"):
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                    raise TooLargeError(name, MOST_BYTES)
                data = b"\n".join(map(archive.read, archive.infolist()))
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
            raise ReprieveError("it is a zip file that is damaged, or has a password") from None
    return data.replace(b"\0", b"").decode("ascii", "replace")


def _handed(code: re.Match[str]) -> _Handed:
    if code[1] != "1":
        raise ReprieveError(f"the code {code[0][:14]}... is from a later version of Reprieve")
    digits = re.sub(r"[-\s]", "", code[2]).upper().translate(_MISREAD)
    bits = "".join(f"{max(_DIGITS.find(digit), 0):05b}" for digit in digits)
    data = bytes(int(bits[at : at + 8], 2) for at in range(0, len(bits) - 7, 8))
    check, body = int.from_bytes(data[:2]), data[2:]
    if len(body) <= ID_BYTES or check != reduce(
        lambda total, byte: (257 * total + byte) % _PRIME, body, 1
    ):
        raise ReprieveError(f"the code {code[0][:14]}... was mistyped, or cut short")
    end = ID_BYTES + 1 + body[ID_BYTES]
    name = body[ID_BYTES + 1 : end].decode(errors="replace")
    name = "".join(mark if mark.isprintable() else " " for mark in name)
    base = len(OUTCOMES)
    outcomes = (byte // base**place % base for byte in body[end:] for place in range(_A_BYTE))
    return _Handed(body[:ID_BYTES].hex(), name, tuple(outcomes))


def _table(lesson: Lesson, handed: list[_Handed]) -> LessonResults:
    size = len(lesson.words)
    rows = [[OUTCOMES[kind] for kind in (one.outcomes + (0,) * size)[:size]] for one in handed]
    pupils = []
    for one, row in zip(handed, rows, strict=True):
        lost = [str(word) for word, how in zip(lesson.words, row, strict=True) if how in _LOST]
        pupils.append(PupilResult(one.name, *_counts(row), lost, row))
    words = [
        WordResult(str(word), *_counts([row[at] for row in rows]))
        for at, word in enumerate(lesson.words)
    ]
    return LessonResults(lesson.title, pupils, words)


def _counts(outcomes: list[str]) -> tuple[int, int]:
    """The games played, and those won at the first try."""
    return sum(map(bool, outcomes)), sum(one in _WON for one in outcomes)
