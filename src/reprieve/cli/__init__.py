"""The command line. It only parses and presents: whatever it can do, the library can."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import reprieve
from reprieve.cli import guess, hint, simulate, solve
from reprieve.cli.output import note
from reprieve.errors import ReprieveError, ReprieveWarning

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141

_COMMANDS = (solve, hint, simulate, guess)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ReprieveError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    # With no abbreviations, a new flag can never change what an old command line means.
    parser = _Parser(prog="reprieve", description=reprieve.__doc__, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"reprieve {reprieve.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in _COMMANDS:
        name, about = module.__name__.rpartition(".")[2], module.__doc__
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", ReprieveWarning)
            warnings.showwarning = lambda message, *_, **__: note(str(message))
            args = _parser().parse_args(argv)
            status: int = args.run(args)
            sys.stdout.flush()
            return status
    except ReprieveError as error:
        note(f"error: {error}")
        return BAD_INPUT
    except KeyboardInterrupt:
        note("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
