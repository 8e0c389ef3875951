"""Find the mix of guesses that no setter can exploit, with bounds on its chance to win."""

import argparse
import itertools
import math
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from reprieve.cli import options, output
from reprieve.mixed import Equilibrium, MixedStrategy, equilibrium, summarise_each
from reprieve.mixed.rounds import EXACT
from reprieve.mixed.search import DEFAULT_GAP, Closing, read_gap

_FIELDS = "length words lower upper proved first secrets"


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
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser)


def run(args: argparse.Namespace) -> int:
    limits, gap = options.limits(args), read_gap(args.gap)
    options.winning_goal(args)
    options.check_output(args)
    if args.resume is None:
        words, saved = options.words(args), None
    else:
        words, saved = None, MixedStrategy.load(args.resume)
        options.words_of(args, saved._mixes.of_lengths(args.length))  # Refuses other words.
    path = args.resume if args.output is None else args.output
    before = _stamp(path)
    try:
        with _stopping_gently(path), output.progress(args.quiet) as status:
            found = equilibrium(
                words,
                args.length,
                board=args.board,
                missed=args.missed,
                lives=args.lives,
                gap=gap,
                output=path,
                resume=saved,
                threads=limits.threads,
                time_limit=limits.seconds_left(),
                memory=max(1, options.less_resident(args, limits).memory),
                progress=None if args.quiet else _reporter(output.teller(status)),
            )
    except KeyboardInterrupt:
        if _stamp(path) != before:
            output.note(f"the best so far is saved: go on with --resume {path}")
        raise
    results = summarise_each(found.strategy._mixes)
    if args.json:
        rows = [output.fields(result, _FIELDS) for result in results]
        output.print_json({"lives": found.lives, "results": rows})
    else:
        print_summary(results)
    if wide := [str(one.length) for one in results if one.upper - one.lower > max(gap, EXACT)]:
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


def _reporter(tell: Callable[[str], object]) -> Closing:
    return lambda length, lower, upper: tell(
        f"length {length}: {bounds(lower, upper)}, gap {upper - lower:.5f}"
    )


def bounds(lower: float, upper: float) -> str:
    """Rounded outwards."""
    if lower == upper:
        return f"{lower:.4%}"
    low, high = math.floor(lower * 1e6 + 1e-7), math.ceil(upper * 1e6 - 1e-7)
    return f"{low / 1e6:.4%} to {high / 1e6:.4%}"


def print_summary(results: Sequence[Equilibrium]) -> None:
    for index, found in enumerate(results):
        if index:
            print()
        setter = "loses with every word" if found.lower == 1 else "has found no mix that wins yet"
        setter = output.chances(found.secrets) if found.upper < 1 else setter
        proof = "proved" if found.proved else "certified bounds"
        output.print_labelled(
            [
                ("Length", found.length),
                ("Words", f"{found.words:,}"),
                ("Chance to win", f"{bounds(found.lower, found.upper)} ({proof})"),
                ("First guess", output.chances(found.first)),
                ("Setter", setter),
            ]
        )
