"""Give the best letter for a game in progress."""

import argparse
from dataclasses import asdict

from reprieve.cli import options, output
from reprieve.hints import DEFAULT_SECONDS, Hint, drawn_hint, hint_at
from reprieve.mixed import mixes_of
from reprieve.notation import spaced
from reprieve.rules import Position
from reprieve.task import read_start
from reprieve.unlisted import Part

_FIELDS = (
    "board missed lives_left candidates weight letter method cost lower proved chance likeliest"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", help=options.BOARD_HELP)
    options.add_missed(parser)
    parser.add_argument(
        "--strategy", metavar="FILE", help="draw the letter from a mixed strategy, by its odds"
    )
    options.add_seed(parser)
    options.add_length(parser)
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser, DEFAULT_SECONDS)


def _find(args: argparse.Namespace) -> Hint:
    goal, limits = options.goal(args), options.limits(args)
    if args.strategy is not None:
        mixes = mixes_of(args.strategy).of_lengths(args.length)
        position = read_start(options.words_of(args, mixes), args.board, args.missed, args.length)
        return drawn_hint(mixes, position, args.seed)
    words = options.words(args)
    position = read_start(words, args.board, args.missed, args.length)
    with output.progress(args.quiet) as progress:
        limits = options.less_resident(args, limits)
        learning = progress.learning if progress else None
        return hint_at(words, goal, position, limits, progress, learning, cache=not args.no_cache)


def run(args: argparse.Namespace) -> int:
    goal, hint = options.goal(args), _find(args)
    if hint.method == "model":
        is_phrase = " " in hint.board or "-" in hint.board
        how = "the phrase is solved word by word" if is_phrase else "a letter model goes on"
        output.note(f"no listed word fits {Position(hint.board, hint.missed)}, so {how}")
    if args.json:
        more = {"model": " parts", "mixed": " probabilities"}.get(hint.method, "")
        found = asdict(hint) | {"proved": hint.proved}
        output.print_json({name: found[name] for name in (_FIELDS + more).split()})
        return 0
    lines: list[tuple[str, object]] = [
        ("Board", spaced(hint.board)),
        ("Missed", " ".join(hint.missed) or "none"),
        *([("Lives left", hint.lives_left)] if goal.objective == "wins" else []),
    ]
    if hint.method == "mixed":
        lines += [("Guess", f"{hint.letter} (drawn from {output.chances(hint.probabilities)})")]
        lines += [("Candidates", output.some(hint.candidates, hint.likeliest))]
    elif hint.cost is None or hint.lower is None:
        lines += [("Guess", f"{hint.letter} (the likeliest to hit; not proved)")]
        lines += map(_part_line, hint.parts)
    else:
        lines += [("Guess", hint.letter), _outlook(hint, hint.cost, hint.lower, goal.objective)]
        lines += [("Candidates", output.some(hint.candidates, hint.likeliest))]
    output.print_labelled(lines)
    return 0


def _part_line(part: Part) -> tuple[str, str]:
    if part.candidates:
        return "Candidates", f"{part.board}: {output.some(part.candidates, part.likeliest[:8])}"
    return "Not listed", f"{part.board}: perhaps {', '.join(part.likeliest[:8]) or 'anything'}"


def _outlook(hint: Hint, cost: int, lower: int, objective: str) -> tuple[str, str]:
    def value(cost: int) -> str:
        if objective == "wins":
            return output.percent(hint.weight - cost, hint.weight)
        return output.mean(cost, hint.weight) if objective == "misses" else str(cost)

    label = {"wins": "Chance to win", "misses": "Mean misses", "worst-case": "Most misses"}
    proof = "proved best" if hint.proved else f"not proved in time; at best {value(lower)}"
    return label[objective], f"{value(cost)} ({proof})"
