"""Find the mix of guesses that no setter can exploit, with bounds on its chance to win."""

import argparse
import itertools
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reprieve.cli import options, output
from reprieve.service import equilibria
from reprieve.service.equilibria import DEFAULT_GAP, Equilibrium, has_closed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_length(parser)
    options.add_position(parser)
    parser.add_argument(
        "--gap",
        type=float,
        default=DEFAULT_GAP,
        help="stop once the bounds are this close (default: %(default)s)",
    )
    parser.add_argument(
        "--output", metavar="FILE", help="save both sides' strategies, also if interrupted"
    )
    parser.add_argument(
        "--resume", metavar="FILE", help="go on from a saved run, and save there unless --output"
    )
    parser.add_argument(
        "--certificate", metavar="FILE", help="save a proof of the upper bound, for verify"
    )
    options.add_overwrite(parser)
    options.add_output(parser)
    options.add_request(parser, only_wins=True)


def run(args: argparse.Namespace) -> int:
    path = args.resume if args.output is None else args.output
    before = _stamp(path)
    try:
        with _stopping_gently(path), output.Status(args.quiet) as status:
            request = options.request(args, status, strategy=args.resume)
            found = equilibria.search(request, args.gap, path, args.overwrite, args.certificate)
    except KeyboardInterrupt:
        if _stamp(path) != before:
            output.note(f"the best so far is saved: go on with --resume {path}")
        raise
    results = equilibria.summarise_each(found)
    if args.json:
        rows = [output.without(result, "lives") for result in results]
        output.print_result({"lives": found.goal.lives, "results": rows}, request)
    else:
        print_summary(results)
    if wide := [
        str(one.length) for one in results if not has_closed(args.gap, one.lower, one.upper)
    ]:
        output.note(f"the time ran out before the gap closed for length {', '.join(wide)}")
    return 0


@contextmanager
def _stopping_gently(path: str | None) -> Iterator[None]:
    """Saving takes a while, so an impatient second Ctrl-C is let pass. A third is not."""
    presses = itertools.count(1)

    def stop(*_: object) -> None:
        if (press := next(presses)) == 1:
            output.note("stopping, once the best so far is checked and saved")
        if press != 2:
            raise KeyboardInterrupt

    is_wanted = path is not None and threading.current_thread() is threading.main_thread()
    kinds = (signal.SIGINT, signal.SIGTERM) if is_wanted else ()
    before = {kind: signal.signal(kind, stop) for kind in kinds}
    try:
        yield
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)


def _stamp(path: str | None) -> int | None:
    return os.stat(path).st_mtime_ns if path and os.path.exists(path) else None


def print_summary(results: Sequence[Equilibrium]) -> None:
    for index, found in enumerate(results):
        if index:
            print()
        setter = "loses with every word" if found.lower == 1 else "has found no mix that wins yet"
        favourites = output.with_hidden(output.chances(found.secrets), found.hidden)
        setter = favourites if found.upper < 1 else setter
        proof = "proved" if found.proved else "certified bounds"
        output.print_labelled(
            [
                ("Length", found.length),
                ("Words", f"{found.words:,}"),
                ("Chance to win", f"{output.bounds(found.lower, found.upper)} ({proof})"),
                ("First guess", output.chances(found.first)),
                ("Setter", setter),
            ]
        )
