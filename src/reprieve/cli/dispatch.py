"""Finds the command, runs it, and turns what goes wrong into a line and an exit status."""

import argparse
import contextvars
import os
import sys
import textwrap
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from reprieve.cli.boards import protect_boards
from reprieve.cli.options import count
from reprieve.cli.output import note, printable
from reprieve.service import process
from reprieve.service.types import VERSION, ReprieveError, ReprieveWarning

BAD_INPUT = 2
BROKEN_PIPE = 141

_ABOUT = "Reprieve: the Hangman engine that plays perfectly and proves it."
# Each is a module of this package.
_COMMANDS = (
    *("advise", "find", "solve", "hint", "openings", "hardest", "simulate", "equilibrium", "show"),
    *("verify", "words", "guess", "play", "review", "grade", "values", "positions", "lesson"),
    *("serve", "sweep"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        shown = textwrap.shorten(printable(message), 500, placeholder=" ...")
        raise ReprieveError(f"{shown} (see {self.prog} --help)")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    # With no abbreviations, a new flag can never change what an old command line means.
    parser = _Parser(prog="reprieve", description=_ABOUT, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"reprieve {VERSION}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    # Start-up is most of a hint's time, so the other commands load only to be listed.
    for name in [name for name in _COMMANDS if name in argv[:1]] or _COMMANDS:
        module = import_module(f"reprieve.cli.{name}")
        about = module.__doc__
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        command.set_defaults(run=module.run)
        command.register("type", int, count)
        module.add_arguments(command)
        if name in argv[:1]:
            argv = protect_boards(argv, command.format_usage())
    return parser.parse_args(argv)


def run(argv: Sequence[str]) -> int:
    return contextvars.copy_context().run(_run, argv)


def _run(argv: Sequence[str]) -> int:
    process.prepare_streams()
    process.name_arguments(as_flags=True)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", ReprieveWarning)
            warnings.showwarning = lambda message, *_, **__: note(str(message))
            args = _parse(argv)
            with process.capping_memory(argv[0], vars(args)):
                status = int(args.run(args))
            sys.stdout.flush()
            return status
    except ReprieveError as error:
        note(f"error: {error}")
    except BrokenPipeError:
        _abandon_stdout()  # The reader has gone, as `head` does.
        return BROKEN_PIPE
    except OSError as error:
        _abandon_stdout()
        note(f"error: cannot write the output: {error.strerror}")
    except MemoryError:
        note("error: the system ran out of memory")
    return BAD_INPUT


def _abandon_stdout() -> None:
    """Python would otherwise fail again as it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
