"""What the files of fixed and of mixed strategies share: JSON, perhaps gzipped, with a version."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple, TypeVar

from reprieve.game import BLANK, Goal, Position, Task
from reprieve.game.boards import is_plain
from reprieve.game.notation import read_slots
from reprieve.game.spelling import MAX_LENGTH, SHOWN, Spelling, are_letters, fold_case
from reprieve.system import files, gc_pause, safe_json
from reprieve.system.errors import ReprieveError, quoted, whole_number
from reprieve.system.files import AnyPath, path_name
from reprieve.system.outputs import FileKind

FIXED, MIXED = "reprieve-strategy", "reprieve-equilibrium"
VERSION = 2  # Version 1 is the same, but never has given letters.
MAX_MISSES = 128  # Past the start. It keeps replay linear, and no alphabet has so many letters.

_KINDS = {FIXED: "a fixed strategy", MIXED: "a mixed strategy"}
_HEAD_BYTES = 4096
_Kind = TypeVar("_Kind")
to_json = json.JSONEncoder(ensure_ascii=False).encode


def file_kind(kind: str) -> FileKind:
    """A file of a later version is not taken for its own, as it cannot tell which is better."""

    def is_own(file: BinaryIO) -> bool:
        head = file.read(_HEAD_BYTES).decode("utf-8-sig", "replace")
        version = re.search(r'"version"\s*:\s*(\d{1,9})', head)
        is_later = version and int(version[1]) > VERSION
        return bool(re.match(rf'\s*\{{[^\[{{]*"format"\s*:\s*"{kind}"', head)) and not is_later

    return FileKind(_KINDS[kind], is_own)


class Document(NamedTuple):
    name: str
    fields: dict[str, Any]

    @property
    def is_mixed(self) -> bool:
        return bool(self.fields["format"] == MIXED)

    @property
    def list_sha256(self) -> str | None:
        """As the file says. Not every file does."""
        about = self.fields.get("provenance")
        digest = about.get("list_sha256") if isinstance(about, dict) else None
        return digest if isinstance(digest, str) and re.fullmatch("[0-9a-f]{64}", digest) else None

    @gc_pause.paused()
    def parse(self, kind: str, parse: Callable[[object], _Kind]) -> _Kind:
        if self.fields["format"] != kind:
            held = _KINDS[self.fields["format"]]
            raise ReprieveError(f"{self.name!r} holds {held}, and this needs {_KINDS[kind]}")
        try:
            version = whole_number("its version", self.fields.get("version"), 1)
            if version <= VERSION:
                return parse(self.fields)
        except ReprieveError as error:
            raise ReprieveError(f"{self.name!r} is damaged: {error}") from None
        raise ReprieveError(
            f"{self.name!r} has format version {quoted(version)}, and this Reprieve reads up to"
            f" {VERSION}: upgrade it"
        )


@gc_pause.paused()
def load(path: AnyPath) -> Document:
    name = path_name(path)
    return read(safe_json.expanded(files.read_bytes(name), repr(name)), name)


def read(data: bytes, name: str) -> Document:
    fields = _parse(data, name)
    if not isinstance(fields, dict) or fields.get("format") not in (FIXED, MIXED):
        raise ReprieveError(f"{name!r} is not a Reprieve strategy file")
    return Document(name, fields)


class Section(NamedTuple):
    """One game of a file."""

    start: Position
    claims: dict[str, object]
    lists: dict[str, object]  # Each gets a line.
    moves: Iterable[str]  # Each already in JSON.


def pieces(
    kind: str, rules: dict[str, object], task: Task, name: str, sections: Iterable[Section]
) -> Iterator[str]:
    """The JSON in pieces, with a line for each move so that it can be searched and compared."""
    given, spelling = task.goal.given, task.spelling
    chosen = {"given": given, "language": spelling.language, "accents": spelling.accents}
    head = {"format": kind, "version": VERSION, **rules}
    head |= {key: value for key, value in chosen.items() if value}
    yield f'{to_json(head)[:-1]}, "{name}": ['
    for number, section in enumerate(sections):
        start = {"board": section.start.board, "missed": section.start.missed, **section.claims}
        yield (",\n" if number else "\n") + to_json(start)[:-1]
        for key, value in section.lists.items():
            yield f',\n"{key}": {to_json(value)}'
        yield ',\n"moves": ['
        for index, move in enumerate(section.moves):
            yield (",\n" if index else "\n") + move
        yield "\n]}"
    yield "\n]}\n"


def save(texts: Iterable[str], path: AnyPath) -> None:
    name, chunks = path_name(path), _encoded(texts)
    with files.replacing(name) as file:
        file.writelines(files.gzipped(chunks) if name.lower().endswith(".gz") else chunks)


def _encoded(texts: Iterable[str]) -> Iterator[bytes]:
    """A file that would be too large to read back is refused."""
    left = files.MAX_BYTES
    for data in map(str.encode, texts):
        if (left := left - len(data)) < 0:
            size = files.MAX_BYTES >> 20
            raise ReprieveError(f"the strategy is over {size} MiB: save fewer lengths")
        yield data


def _parse(data: bytes, name: str) -> object:
    try:
        return safe_json.parse_json(data, repr(name))
    except RecursionError:
        raise ReprieveError(f"{name!r} is nested too deeply to be a strategy file") from None
    except ValueError as error:
        if any(kind.encode() in data[:200] for kind in _KINDS):
            raise ReprieveError(f"{name!r} is truncated or damaged: {error}") from None
        raise ReprieveError(f"{name!r} is not a Reprieve strategy file") from None


def goal_of(objective: str, fields: object) -> Goal:
    return Goal(objective, field(fields, "lives", int), field(fields, "given", str, optional=True))


def spelling_of(fields: object) -> Spelling:
    language, accents = (
        field(fields, name, str, optional=True) for name in ("language", "accents")
    )
    return Spelling(language or None, accents or None)


def start_and_words(goal: Goal, plan: object) -> tuple[Position, list[str]]:
    start = read_slots(field(plan, "board", str), field(plan, "missed", str))
    require(len(start.board) <= MAX_LENGTH, f"a board has more than {MAX_LENGTH} places")
    require(len(start.missed) <= MAX_MISSES, f"a plan starts after over {MAX_MISSES} misses")
    require(goal.at(start) == start, f"{start} does not answer every given letter")
    if BLANK in start.board or not goal.given:
        goal.require_unfinished(start)
    words = field(plan, "words", list)
    require(are(str, words) and is_spelled("".join(words)), "its words must be text of letters")
    require(BLANK not in "".join(words), "its words must be text of letters")
    require(fold_case(" ".join(words)) == " ".join(words), "its words must be in lower case")
    require(words == sorted(set(words)), "its words must be in order, and not repeated")
    require(start.candidates(words) == words, f"not all of its words fit {start}")
    return start, words


def field(record: object, name: str, kind: type[_Kind], *, optional: bool = False) -> _Kind:
    """An optional field that is null gives an empty value."""
    value = record.get(name) if isinstance(record, dict) else None
    if value is None and optional:
        return kind()
    if not isinstance(value, kind):
        raise ReprieveError(f'"{name}" is missing, or of the wrong type')
    return value


def is_spelled(text: str) -> bool:
    return is_plain(text) or are_letters("".join(set(text).difference(SHOWN, BLANK)))


def are(kind: type, values: Iterable[object]) -> bool:
    return set(map(type, values)) <= {kind}


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise ReprieveError(complaint)
