"""The command line. It only parses and presents: whatever it can do, the library can."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import reprieve
from reprieve.cli import (
    equilibrium,
    guess,
    hardest,
    hint,
    openings,
    play,
    review,
    serve,
    show,
    simulate,
    solve,
    sweep,
    verify,
    words,
)
from reprieve.cli.boards import protect_boards
from reprieve.cli.output import note
from reprieve.errors import ReprieveError, ReprieveWarning

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141

_COMMANDS = (
    solve,
    hint,
    openings,
    hardest,
    simulate,
    equilibrium,
    show,
    verify,
    words,
    guess,
    play,
    review,
    serve,
    sweep,
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ReprieveError(f"{message} (see {self.prog} --help)")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    # With no abbreviations, a new flag can never change what an old command line means.
    parser = _Parser(prog="reprieve", description=reprieve.__doc__, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"reprieve {reprieve.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in _COMMANDS:
        name, about = module.__name__.rpartition(".")[2], module.__doc__
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
        if name in argv[:1]:
            argv = protect_boards(argv, command.format_usage())
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # The shell closed it.
            setattr(sys, stream, io.StringIO())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack a list's letters.
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", ReprieveWarning)
            warnings.showwarning = lambda message, *_, **__: note(str(message))
            args = _parse(sys.argv[1:] if argv is None else argv)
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
        _abandon_stdout()  # The reader has gone, as `head` does.
        return BROKEN_PIPE
    except OSError as error:
        _abandon_stdout()
        note(f"error: cannot write the output: {error.strerror}")
        return BAD_INPUT
    except MemoryError:
        note("error: the system ran out of memory")
        return BAD_INPUT


def _abandon_stdout() -> None:
    """Python would otherwise fail again as it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
