"""Give every letter's exact value in many positions, as JSON Lines."""

import argparse

from reprieve.cli import options, output
from reprieve.service import reviews
from reprieve.service.reviews import SkippedRow
from reprieve.service.types import ReprieveError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rows(parser, "board, and perhaps missed, lives_left and tried")
    options.add_output(parser)
    options.add_request(parser)


def run(args: argparse.Namespace) -> int:
    """A bad row has a line of its own, so that the lines in and out stay in step."""
    results, done, bad = list[object](), 0, 0
    with output.Status(args.quiet) as status:
        request = options.request_for_rows(args, status)
        for done, found in enumerate(reviews.values(request, args.file, args.encoding), 1):
            result: object = found
            if isinstance(found, SkippedRow):
                result, bad = {"line": found.line, "error": found.reason}, bad + 1
                output.note(f"skipped line {found.line}: {found.reason}")
            results.append(result) if args.json else output.print_result(result, request)
            status.count(f"{done:,} positions done")
    if bad == done:
        raise ReprieveError("there is no position to value")
    if args.json:
        output.print_result({"positions": results}, request)
    return 0
