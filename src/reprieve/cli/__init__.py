"""The command line. It only parses and presents: whatever it can do, the library can."""

import sys

INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    try:
        from reprieve.cli.dispatch import run  # Only here, so that Ctrl-C at start-up is caught.

        return run(sys.argv[1:] if argv is None else argv)
    except BaseException as error:
        # Python wraps an interrupt in another error where it stops a class or a module being made.
        if KeyboardInterrupt not in (type(error), type(error.__cause__)):
            raise
        print("reprieve: interrupted", file=sys.stderr)
        return INTERRUPTED
