"""Make a lesson for a class: one HTML file, a link, or a worksheet."""

import argparse

from reprieve.cli import options, output
from reprieve.service import lessons
from reprieve.service.types import ReprieveError

_OUTPUTS = "output", "worksheet", "site", "qr", "overwrite"
_CHOICES = *_OUTPUTS, "title", "hints", "timer", "picture", "order"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what to hand out")
    group.add_argument("--output", metavar="FILE.html", help="it needs no network and no engine")
    group.add_argument(
        "--worksheet", action="store_true", help="make --output a sheet to print, with its answers"
    )
    group.add_argument("--site", metavar="ADDRESS", help="print a link to the lesson on that site")
    group.add_argument("--qr", metavar="FILE.svg", help="save that link as a QR code")
    options.add_overwrite(group)
    group = parser.add_argument_group("the game")
    group.add_argument("--title", metavar="TEXT", help="default: the name of the list's file")
    options.add_lives(group)
    options.add_given(group)
    group.add_argument("--hints", action="store_true", help="offer a letter for a life")
    group.add_argument("--timer", type=int, metavar="SECONDS", help="for each word (default: none)")
    group.add_argument(
        "--picture", choices=lessons.PICTURES, default=lessons.PICTURES[0], help="default: flower"
    )
    group.add_argument(
        "--order", choices=lessons.ORDERS, default=lessons.ORDERS[0], help="default: shuffled"
    )
    options.add_length(parser)
    options.add_output(parser)
    options.add_words(parser, "a file, or - for standard input")


def run(args: argparse.Namespace) -> int:
    if args.words is None:
        raise ReprieveError("give the lesson's words with --words FILE")
    if args.output is None and args.site is None:
        raise ReprieveError("give --output FILE.html for a file, or --site ADDRESS for a link")
    lesson = lessons.save(
        request := options.request(args), **{name: vars(args)[name] for name in _CHOICES}
    )
    found = {"title": lesson.title, "words": len(lesson.words), "language": lesson.language}
    found |= {"output": args.output, "qr": args.qr, "link": args.site and lesson.link(args.site)}
    if args.json:
        output.print_result(found, request)
        return 0
    labels = (
        "Title",
        "Words",
        "Language",
        "Worksheet" if args.worksheet else "File",
        "QR code",
        "Link",
    )
    lines = zip(labels, found.values(), strict=True)
    output.print_labelled((label, output.printable(str(text))) for label, text in lines if text)
    return 0
