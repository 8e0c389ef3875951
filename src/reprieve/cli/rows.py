"""What `grade` and `values` share: the file of rows."""

import argparse
import sys
from collections.abc import Iterator
from itertools import chain

from reprieve.analysis.rows import Form, Row
from reprieve.cli import output, request
from reprieve.engine import Solver
from reprieve.game import Spelling
from reprieve.system.errors import ReprieveError
from reprieve.system.files import MAX_BYTES
from reprieve.words import BUILT_IN


def add_arguments(parser: argparse.ArgumentParser, fields: str) -> None:
    parser.add_argument(
        "file", metavar="FILE", help=f"JSON Lines or CSV with {fields}; - for standard input"
    )


def solver(args: argparse.Namespace, status: output.Status) -> Solver:
    """Its time limit is for each row. With a built-in list, --encoding is for the rows alone."""
    if args.words in (None, *BUILT_IN):
        args = argparse.Namespace(**vars(args) | {"encoding": None})
    return request.solver(args, status, is_timed=False).but(progress=None)


def read(args: argparse.Namespace, form: Form, spelling: Spelling) -> Iterator[Row]:
    """JSON Lines on standard input are read as they come, so that a program can take turns."""
    if args.file == args.words == "-":
        raise ReprieveError("--words and FILE cannot both be standard input")
    if args.file != "-" or not sys.stdin:
        return form.read(args.file, spelling, args.encoding)
    stream = sys.stdin.buffer
    first = stream.readline(MAX_BYTES + 1)
    if first.startswith(b"{") and first.rstrip().endswith(b"}") and args.encoding is None:
        lines = chain([first], iter(lambda: stream.readline(MAX_BYTES), b""))
        return form.of_lines(line.decode(errors="replace") for line in lines)
    data = first + stream.read(MAX_BYTES + 1)
    return form.of_data(data, "standard input", spelling, args.encoding)
