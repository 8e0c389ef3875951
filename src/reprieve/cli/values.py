"""Give every letter's exact value in many positions, as JSON Lines."""

import argparse
import json

from reprieve.analysis.values import POSITIONS, values_of_row
from reprieve.cli import options, output, rows
from reprieve.system.errors import ReprieveError
from reprieve.system.process_memory import TooLittleMemoryError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    rows.add_arguments(parser, "board, and perhaps missed, lives_left and tried")
    options.add_output(parser)
    options.add_request(parser)


def run(args: argparse.Namespace) -> int:
    """A bad row has a line of its own, so that the lines in and out stay in step."""
    results, done, bad = [], 0, 0
    with output.Status(args.quiet) as status:
        solver = rows.solver(args, status)
        for done, row in enumerate(rows.read(args, POSITIONS, solver.words.spelling), 1):
            try:
                result = vars(values_of_row(solver, row))
            except TooLittleMemoryError:  # That is no fault of the row.
                raise
            except ReprieveError as error:
                result, bad = {"line": row.line, "error": str(error)}, bad + 1
                output.note(f"skipped line {row.line}: {error}")
            results.append(result) if args.json else print(json.dumps(result), flush=True)
            status.tell(f"{done:,} positions done")
    if bad == done:
        raise ReprieveError("there is no position to value")
    if args.json:
        output.print_json({"positions": results})
    return 0
