"""Play every word with one player, or with a bot of your own, and count its wins and misses."""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence

from reprieve.cli import matches, options, output
from reprieve.service.matches import GUESS_SECONDS, PLAYERS, Score, interval, simulate
from reprieve.service.types import ReprieveError

_MOST_REASONS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--player", choices=PLAYERS, default="optimal", help="default: optimal")
    parser.add_argument(
        "--secrets", metavar="FILE", help="the words to play (default: the list itself)"
    )
    parser.add_argument("--games", type=int, metavar="N", help="play only so many, drawn at random")
    options.add_seed(parser)
    group = parser.add_argument_group("your own player")
    group.add_argument(
        "--player-command",
        metavar="COMMAND",
        help='a program that reads lines like {"board": "_a__", "missed": "es", "lives_left": 4},'
        " and answers each with a letter or a word",
    )
    group.add_argument(
        "--guess-time",
        type=float,
        metavar="SECONDS",
        help=f"it loses a game if an answer takes longer (default: {GUESS_SECONDS:g})",
    )
    parser.add_argument("--log", metavar="FILE", help="write the games there, for grade")
    parser.add_argument("--name", metavar="TEXT", help="of the player, in the log and in JSON")
    options.add_overwrite(parser)
    matches.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.player == "model" and args.secrets is None:
        output.note("the model player takes the secret to be unlisted: give it --secrets")
    if args.secrets == args.words == "-":
        raise ReprieveError("--words and --secrets cannot both be standard input")
    with output.Status(args.quiet) as status:
        player = args.player, args.player_command, args.guess_time
        games = args.secrets, args.games, args.log, args.overwrite, args.name
        coming = simulate(request := options.request(args, status), *player, *games)
        scores = list(coming) if args.json else _print_table(coming, args)
    matches.mention_unproved(one.length for one in scores if (one.optimal or one).proved is False)
    _mention_faults(scores)
    if args.json:
        name = args.player_command or (args.player if args.strategy is None else "strategy")
        output.print_result({"player": args.name or name, "results": scores}, request)
    return 0


def _print_table(scores: Iterable[Score], args: argparse.Namespace) -> list[Score]:
    has_bot = args.player_command is not None
    is_sample = has_bot or args.games is not None or args.secrets is not None
    widths = {"length": 3, "games": 7, "won": 7, "win rate": 8, "misses": 9, "mean": 6, "most": 2}
    widths |= {"95% interval": 12} if is_sample else {}
    widths |= {"faults": 7, "optimal": 7, "greedy": 7} if has_bot else {}
    table = output.Table(widths)

    def row(length: object, same: Sequence[Score]) -> None:
        games, won = sum(one.games for one in same), sum(one.won for one in same)
        misses, most = sum(one.misses for one in same), max(one.most_misses for one in same)
        cells = [length, games, won, output.percent(won, games), misses, output.mean(misses, games)]
        low, high = interval(won, games)
        cells += [most] + [f"{100 * low:.1f}-{high:.1%}"] * is_sample
        if has_bot:
            best = sum(one.optimal.won for one in same if one.optimal)
            plain = sum(one.greedy.won for one in same if one.greedy)
            cells += [sum(one.faults for one in same)]
            cells += [output.percent(best, games), output.percent(plain, games)]
        table.row(*cells)

    done = []
    for one in scores:
        done.append(one)
        row(one.length, [one])
    if len(done) > 1:
        row("all", done)
    return done


def _mention_faults(scores: Sequence[Score]) -> None:
    faults = [fault for one in scores for fault in one.faulted]
    reasons = Counter(fault.reason for fault in faults)
    for reason, count in reasons.most_common(_MOST_REASONS):
        word = next(fault.word for fault in faults if fault.reason == reason)
        output.note(f"{count:,} lost (such as {word}), as the player {reason}")
    if hidden := sum(one.hidden for one in scores):
        output.note(f"{hidden:,} lost by faults on words that are hidden as offensive")
    if len(reasons) > _MOST_REASONS:
        output.note(f"there are {len(reasons):,} reasons in all, and --json lists every fault")
