"""Report how a word list is read, or list its words."""

import argparse
import sys
import textwrap

from reprieve.cli import options, output
from reprieve.service import lists
from reprieve.service.lists import ListSummary
from reprieve.service.types import quoted

_WIDEST = 36


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--list", action="store_true", help="print one word on each line")
    options.add_length(parser)
    options.add_output(parser)
    options.add_words(parser)


def run(args: argparse.Namespace) -> int:
    request = options.request(args)
    if args.list and not args.json:
        sys.stdout.writelines(word + "\n" for word in sorted(lists.chosen_words(request)))
        return 0
    summary, words = lists.describe(request)
    if not args.json:
        _print_summary(summary)
        return 0
    for text in summary.notes:
        output.note(text)
    document = output.without(summary, "sizes") | {"lengths": summary.sizes}
    output.print_result(document | ({"list": sorted(words)} if args.list else {}), request)
    return 0


def _print_summary(found: ListSummary) -> None:
    clues = (f"{found.clues:,}, such as {quoted(e.clue)} for {quoted(e.word)}" for e in found.clued)
    skipped = [
        f"{skip.count:,} ({skip.reason}): {', '.join(skip.shown()) or 'hidden'}"
        for skip in found.skipped
    ]
    lines = [
        ("Read as", "; ".join(found.read_as)),
        ("Words", f"{found.words:,}"),
        ("Weight", f"{found.weight:,}"),
        ("Alphabet", f"{found.alphabet} ({len(found.alphabet)} letters)"),
        ("Letters", found.folding),
        ("Lengths", ", ".join(f"{length}: {size:,}" for length, size in found.sizes.items())),
        ("Categories", ", ".join(f"{name}: {size:,}" for name, size in found.categories.items())),
        ("Clues", "".join(clues)),
        ("Offensive", found.offensive and f"setters will deal {', '.join(found.offensive)}"),
        ("Blank lines", found.blank_lines and f"{found.blank_lines:,}"),
        *(("Skipped", text) for text in skipped or ["nothing"]),
        *(("Note", text) for text in found.notes),
    ]
    output.print_labelled(line for line in lines if line[1])
    _print_first_rows(found)


def _print_first_rows(found: ListSummary) -> None:
    columns = [[one.role, *one.cells] for one in found.columns] or [
        ["word", *(entry.written for entry in found.preview)],
        *[["category", *(entry.category or "" for entry in found.preview)]]
        * bool(found.categories),
    ]
    cells = [
        [
            textwrap.shorten(cell, _WIDEST, placeholder="...") if " " in cell else cell[:_WIDEST]
            for cell in column
        ]
        for column in columns
    ]
    widths = [max(map(len, column)) for column in cells]
    print()
    for at, row in enumerate(zip(*cells, strict=True)):
        line = "  ".join(map(str.ljust, row, widths)).rstrip()
        print(line if at else line.upper())
