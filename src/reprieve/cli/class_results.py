"""The part of `grade` that shows a class's results."""

import argparse

from reprieve.cli import options, output
from reprieve.service import lessons, reviews
from reprieve.service.lessons import LessonResults


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a class's results")
    group.add_argument(
        "more",
        nargs="*",
        default=[],
        metavar="FILE",
        help="what pupils handed in, or a folder; or more Inspect logs",
    )
    group.add_argument("--lesson", metavar="FILE|LINK", help="the lesson that bare codes are for")
    group.add_argument("--output", metavar="FILE.csv", help="save the table")
    options.add_overwrite(group)


def is_asked_for(args: argparse.Namespace) -> bool:
    if args.lesson or args.output:
        return True
    files = [args.file, *args.more]
    return not any(map(reviews.is_inspect_log, files)) and lessons.are_results(files)


def run(args: argparse.Namespace) -> int:
    found = lessons.grade_class([args.file, *args.more], args.lesson, args.output, args.overwrite)
    for skip in found.skipped:
        output.note(output.printable(f"skipped in {skip.source}: {skip.reason}"))
    if args.json:
        output.print_json(found)
        return 0
    for lesson in found.lessons:
        _print_tables(lesson)
    print("Won means at the first try.")
    return 0


def _print_tables(lesson: LessonResults) -> None:
    print(output.printable(lesson.title or "The lesson"), end="\n\n")
    words = [output.printable(one.word) for one in lesson.words]
    names = [output.printable(one.name) for one in lesson.pupils]
    table = output.Table({"pupil": max(map(len, names)), "played": 0, "won": 0, "to practise": 0})
    for name, pupil in zip(names, lesson.pupils, strict=True):
        table.row(
            name, pupil.played, pupil.won, output.printable(", ".join(pupil.practise)).ljust(11)
        )
    print()
    table = output.Table({"word": max(map(len, words)), "played": 0, "won": 0})
    for word, one in sorted(
        zip(words, lesson.words, strict=True), key=lambda w: w[1].won - w[1].played
    ):
        table.row(word, one.played, one.won)
    print()
