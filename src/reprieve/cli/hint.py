"""Give the proved best letter for a game in progress, if its word is on the list."""

import argparse
import shlex

from reprieve.cli import options, output
from reprieve.service import hints
from reprieve.service.hints import Hint, Part
from reprieve.service.request import Request
from reprieve.service.types import DEFAULT_LIVES, HINT_SECONDS, SLASH, Goal

_OUTLOOKS = {  # A label, and the heading of its figure among the score cells.
    "wins": ("Chance to win", "rate"),
    "misses": ("Mean misses", "mean"),
    "worst-case": ("Most misses", "most misses"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", help=options.BOARD_HELP)
    options.add_missed(parser)
    options.add_partial(parser)
    options.add_tried(parser)
    parser.add_argument(
        "--strategy", metavar="FILE", help="draw the letter from a mixed strategy, by its odds"
    )
    options.add_seed(parser)
    options.add_length(parser)
    options.add_output(parser)
    options.add_request(parser, HINT_SECONDS)


def run(args: argparse.Namespace) -> int:
    with output.Status(args.quiet) as status:
        hint = hints.hint(request := options.request(args, status))
    position, goal = request.position, request.goal
    if hint.method == "model":
        is_phrase = " " in hint.board or "-" in hint.board
        how = "the phrase is guessed word by word" if is_phrase else "a letter model goes on"
        output.note(f"no listed word fits {position}, so {how}")
    output.mention_partial(hint.partial_fits)
    if args.json:
        unused = {"parts": hint.method != "model", "probabilities": hint.method != "mixed"}
        output.print_result(output.without(hint, *filter(unused.get, unused)), request)
        return 0
    lines: list[tuple[str, object]] = [
        *output.position_lines(position, goal),
        *([("Lives left", hint.lives_left)] if goal.has_lives else []),
    ]
    likeliest = list(map(request.word_list.written, hint.likeliest))
    if hint.method == "mixed":
        lines += [("Guess", f"{hint.letter} (drawn from {output.chances(hint.probabilities)})")]
        lines += [("Candidates", output.some(hint.candidates, likeliest, hint.hidden))]
    elif hint.cost is None or hint.lower is None:
        lines += [output.guess_line(position, hint.letter, "the likeliest to hit; not proved")]
        lines += map(_part_line, hint.parts)
    else:
        lines += [
            output.guess_line(position, hint.letter),
            _outlook(goal, hint, hint.cost, hint.lower),
        ]
        lines += [("Candidates", output.some(hint.candidates, likeliest, hint.hidden))]
    if hints.can_advise(request):
        lines += [("For any word", _advise_command(args, request))]
    output.print_labelled(lines)
    return 0


def _advise_command(args: argparse.Namespace, request: Request) -> str:
    """For the same game: its position, its rules, and its words as they were read."""
    goal, spelling, position = request.goal, request.spelling, request.position
    values = {
        "missed": goal.missed(position),
        "guessed": args.partial and "".join(sorted(position.guessed.intersection(position.board))),
        "tried": ",".join(position.tried),
        "given": goal.given,
        "lives": goal.lives != DEFAULT_LIVES and goal.lives,
        "language": spelling.language,
        "accents": spelling.accents,
        "exclude": "offensive" * ("offensive" in request.word_list.origin.excluded),
    }
    switches, categories = ["--partial"] * args.partial + ["--uncensored"] * args.uncensored, []
    if args.words is not None:
        names = "words", "encoding", "column", "clue_column", "category_column", "layout"
        values |= {name.replace("_", "-"): getattr(args, name) for name in names}
        values["exclude"], categories = ",".join(args.exclude), args.category
        switches += {True: ["--weighted"], False: ["--no-weighted"], None: []}[args.weighted]
    command = ["reprieve", "advise", position.board.replace("/", SLASH)]
    for name, value in [*values.items(), *(("category", name) for name in categories)]:
        if value:
            is_dashed = str(value).startswith("-") and value != "-"
            command += [f"--{name}={value}"] if is_dashed else [f"--{name}", str(value)]
    return shlex.join(command + switches)


def _part_line(part: Part) -> tuple[str, str]:
    words = part.likeliest[:8]
    if part.candidates:
        return "Candidates", f"{part.board}: {output.some(part.candidates, words, part.hidden)}"
    perhaps = output.with_hidden(", ".join(words), part.hidden)
    return "Not listed", f"{part.board}: perhaps {perhaps or 'anything'}"


def _outlook(goal: Goal, hint: Hint, cost: int, lower: int) -> tuple[str, str]:
    label, heading = _OUTLOOKS[goal.objective]
    reached, best = (output.score_cells(goal, n, hint.weight)[heading] for n in (cost, lower))
    proof = "proved best" if hint.proved else f"not proved in time; at best {best}"
    return label, f"{reached} ({proof}), if the word is listed"
