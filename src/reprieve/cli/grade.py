"""Tell each player's skill from its luck in a file of games, or show a class's results."""

import argparse

from reprieve.cli import class_results, options, output
from reprieve.cli.review import print_review
from reprieve.service import reviews
from reprieve.service.reviews import Grades
from reprieve.service.types import ReprieveError

_MOST_NOTES = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_rows(parser, "word, guesses and perhaps player")
    parser.add_argument("--reviews", action="store_true", help="print each game's review too")
    options.add_output(parser)
    class_results.add_arguments(parser)
    options.add_request(parser, only_wins=True)


def run(args: argparse.Namespace) -> int:
    if class_results.is_asked_for(args):
        return class_results.run(args)
    with output.Status(args.quiet) as status:
        request = options.request_for_rows(args, status)
        grades = reviews.grade(request, [args.file, *args.more], args.encoding)
    if not grades.games:
        why = "".join(f": line {row.line}: {row.reason}" for row in grades.skipped[:1])
        raise ReprieveError(f"there is no game to grade{why}")
    for row in grades.skipped[:_MOST_NOTES]:
        output.note(f"skipped line {row.line}: {row.reason}")
    if len(grades.skipped) > _MOST_NOTES:
        output.note(f"{len(grades.skipped):,} rows were skipped in all, and --json lists them")
    if overlong := [game.line for game in grades.games if game.ignored]:
        output.note(
            f"guesses after the end of {len(overlong):,} games were ignored, first on line"
            f" {overlong[0]}: were they played with --lives {request.goal.lives}?"
        )
    if args.json:
        games = [output.without(game, "summary", "notes") for game in grades.games]
        output.print_result(vars(grades) | {"games": games}, request)
        return 0
    for game in grades.games if args.reviews else ():
        print(f"Line {game.line}: {_name(game.player)} on {game.word}, {game.result}")
        print_review(game)
        print()
    _print_players(grades)
    _print_slips(grades)
    _print_comparisons(grades)
    return 0


def _name(player: str | None) -> str:
    return "-" if player is None else player if player.isprintable() else repr(player)


def _print_players(grades: Grades) -> None:
    players = grades.players
    names = [_name(one.player) + "*" * (not one.proved) for one in players]
    widths = {"player": max(map(len, names)), "games": 7, "won": 7, "expected": 9}
    table = output.Table(widths | {"given away": 16, "luck": 7, "lost a guess": 6, "best": 7})
    for name, one in zip(names, players, strict=True):
        margin = "" if one.given_away_margin is None else f" +-{one.given_away_margin:.1f}"
        table.row(
            *(name, one.games, one.won, f"{one.expected_wins:,.1f}"),
            *(f"{one.wins_given_away:,.1f}{margin}", f"{one.luck:+z,.1f}"),
            *(output.percent(one.chance_lost, 1), output.percent(one.best_share, 1)),
        )
    print("Won is the wins that perfect play would expect, less those given away, plus luck.")
    if unfinished := sum(one.unfinished for one in players):
        print(f"Unfinished games, whose remaining chance counts as given away: {unfinished:,}.")
    if unlisted := sum(one.unlisted for one in players):
        whose = "" if any(game.added for game in grades.games) else "the advisor's "
        print(f"* With {whose}estimates, for the games on unlisted words: {unlisted:,}.")
    elif not all(one.proved for one in players):
        print("* Not proved in time: with the chances of the best play found.")


def _print_slips(grades: Grades) -> None:
    for one in grades.players:
        shares = one.invalid_share, one.repeated_share, one.impossible_share
        if any(shares):
            text = "{} of moves were invalid, {} repeated and {} impossible"
            print(f"{_name(one.player)}: {text.format(*(output.percent(s, 1) for s in shares))}.")


def _print_comparisons(grades: Grades) -> None:
    def points(mean: float, interval: tuple[float, float]) -> str:
        return "{:+z.1f} ({:+z.1f} to {:+z.1f})".format(*(100 * x for x in (mean, *interval)))

    pairs = [one for one in grades.comparisons if one.secrets > 1]
    if pairs:
        print("Differences on the same secrets, in points for a game, with 95% intervals:")
    for one in pairs:
        print(
            f"{_name(one.first)} less {_name(one.second)}, on {one.secrets:,} secrets:"
            f" won {points(one.won, one.won_interval)},"
            f" given away {points(one.given_away, one.given_away_interval)}"
        )
