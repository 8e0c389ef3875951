"""Lessons for a class, and its results."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reprieve.lessons import files, results
from reprieve.lessons.lesson import CODE, MOST_TITLE, ORDERS, PICTURES, Lesson, lesson_of
from reprieve.lessons.results import ClassResults, LessonResults
from reprieve.lessons.spreadsheet import TABLE, as_csv
from reprieve.service.request import Request
from reprieve.system.errors import ReprieveError, ReprieveWarning, argument, several
from reprieve.system.files import AnyPath, path_name, replacing
from reprieve.system.outputs import is_same_file
from reprieve.words.formats.decoding import read_source

__all__ = ["MOST_TITLE", "ORDERS", "PICTURES", "ClassResults", "Lesson", "LessonResults"]


@dataclass(frozen=True)
class Handouts:
    """A lesson in each of its forms."""

    title: str
    words: int
    code: str
    link: str
    file: str  # HTML.
    worksheet: str  # HTML.
    qr_code: str | None  # SVG, unless the link is too long.
    notes: list[str]


@dataclass(frozen=True)
class ClassTable(ClassResults):
    csv: str


def handouts(request: Request, site: str, **choices: Any) -> Handouts:
    lesson, notes = lesson_of(request.job, request.length, **choices)
    link = lesson.link(site)
    try:
        qr_code = files.qr_code(link)
    except ReprieveError as error:
        qr_code, notes = None, [*notes, str(error)]
    pages = files.lesson_file(lesson), files.worksheet(lesson)
    return Handouts(lesson.title, len(lesson.words), lesson.code, link, *pages, qr_code, notes)


def save(
    request: Request,
    output: AnyPath | None,
    worksheet: bool,
    site: str | None,
    qr: AnyPath | None,
    overwrite: bool,
    **choices: Any,
) -> Lesson:
    """Nothing is written unless all of it can be."""
    lesson, notes = lesson_of(request.job, request.length, **choices)
    link, outputs = None if site is None else lesson.link(site), []
    if output is not None and worksheet:
        outputs.append((files.WORKSHEET, output, files.worksheet(lesson)))
    elif output is not None:
        outputs.append((files.LESSON, output, files.lesson_file(lesson)))
    elif worksheet:
        raise ReprieveError(f"{argument('worksheet')} needs {argument('output')}")
    if qr is not None:
        if link is None:
            raise ReprieveError(f"{argument('qr')} needs {argument('site')}, for the link")
        if not path_name(qr).lower().endswith(".svg") or is_same_file(qr, output or os.curdir):
            raise ReprieveError(f"{argument('qr')} needs a name of its own that ends in .svg")
        outputs.append((files.QR_CODE, qr, files.qr_code(link)))
    for kind, path, _ in outputs:
        kind.require_replaceable(path, overwrite, request.word_list.origin.files)
    for _, path, text in outputs:
        _write(path, text)
    for note in notes:
        warnings.warn(note, ReprieveWarning, stacklevel=3)
    return lesson


def class_table(named: Iterable[tuple[str, bytes]], known: Iterable[str]) -> ClassTable:
    found = results.class_results(named, known)
    return ClassTable(found.lessons, found.skipped, as_csv(found))


def are_results(paths: Sequence[str]) -> bool:
    """Whether they are what pupils hand in, and not one file of games."""
    if len(paths) > 1 or os.path.isdir(paths[0]):
        return True
    is_small = os.path.isfile(paths[0]) and os.path.getsize(paths[0]) <= results.MOST_BYTES
    return is_small and results.has_results(read_source(paths[0])[0])


def grade_class(
    sources: AnyPath | Iterable[AnyPath],
    lesson: Lesson | AnyPath | None,
    output: AnyPath | None,
    overwrite: bool,
) -> ClassResults:
    known, paths = [], list(map(path_name, several(sources)))
    if isinstance(lesson, Lesson):
        known = [lesson.code]
    elif lesson is not None and not (known := CODE.findall(path_name(lesson))):
        paths.append(path_name(lesson))
    paths = list(_files_in(paths, output))
    if output is not None:
        TABLE.require_replaceable(output, overwrite, paths)
    found = results.class_results(((path, read_source(path)[0]) for path in paths), known)
    if not found.lessons:
        why = "".join(f": {one.source}: {one.reason}" for one in found.skipped[:1])
        raise ReprieveError(f"there are no results to show{why}")
    if output is not None:
        _write(output, as_csv(found))
    return found


def _files_in(paths: Iterable[str], output: AnyPath | None) -> Iterator[str]:
    """A folder stands for its files, but for hidden ones and the table that was saved there."""
    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        for file in sorted(Path(path).rglob("[!.]*")):
            if file.is_file() and not (output and is_same_file(file, output) and _is_table(file)):
                yield str(file)


def _is_table(path: Path) -> bool:
    with path.open("rb") as file:
        return TABLE.is_own(file)


def _write(path: AnyPath, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))
