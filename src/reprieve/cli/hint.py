"""Give the best letter for a game in progress."""

import argparse

from reprieve.cli import options, output
from reprieve.hints import DEFAULT_SECONDS, Hint, advise
from reprieve.task import tasks_for

_FIELDS = (
    "board missed lives_left candidates weight letter method cost lower proved chance likeliest"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", help=options.BOARD_HELP)
    options.add_missed(parser)
    options.add_length(parser)
    options.add_output(parser)
    options.add_words(parser)
    options.add_search(parser, DEFAULT_SECONDS)


def run(args: argparse.Namespace) -> int:
    goal, limits = options.goal(args), options.limits(args)
    (task,) = tasks_for(options.words(args), goal, args.length, args.board, args.missed)
    with output.progress(args.quiet) as progress:
        hint = advise(task, options.less_resident(args, limits), progress, cache=not args.no_cache)
    if args.json:
        output.print_json(output.fields(hint, _FIELDS))
        return 0
    more = ", ..." if hint.candidates > len(hint.likeliest) else ""
    lines = {
        "Board": " ".join(hint.board),
        "Missed": " ".join(hint.missed) or "none",
        **({"Lives left": hint.lives_left} if goal.objective == "wins" else {}),
        "Guess": hint.letter,
        **_outlook(hint, goal.objective),
        "Candidates": f"{hint.candidates:,} ({', '.join(hint.likeliest)}{more})",
    }
    for label, text in lines.items():
        print(f"{label + ':':15}{text}")
    return 0


def _outlook(hint: Hint, objective: str) -> dict[str, str]:
    def value(cost: int) -> str:
        if objective == "wins":
            return output.percent(hint.weight - cost, hint.weight)
        return output.mean(cost, hint.weight) if objective == "misses" else str(cost)

    label = {"wins": "Chance to win", "misses": "Mean misses", "worst-case": "Most misses"}
    proof = "proved best" if hint.proved else f"not proved in time; at best {value(hint.lower)}"
    return {label[objective]: f"{value(hint.cost)} ({proof})"}
