"""Report how a word list is read, or list its words."""

import argparse
import sys
from collections import Counter
from dataclasses import asdict

from reprieve.cli import options, output, request
from reprieve.game.spelling import fold_case
from reprieve.system.errors import quoted
from reprieve.words import WordList
from reprieve.words.wordlist import choose_lengths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--list", action="store_true", help="print one word on each line")
    options.add_length(parser)
    options.add_output(parser)
    options.add_words(parser)


def run(args: argparse.Namespace) -> int:
    listed = request.read_words(args)
    words = listed.entries
    if args.length is not None:
        lengths = choose_lengths(listed.lengths, args.length, "the list")
        words = [word for word in words if len(word) in lengths]
    if args.list and not args.json:
        request.mention_skips(listed)
        sys.stdout.writelines(word + "\n" for word in sorted(words))
        return 0
    weight = sum(map(listed.weights.__getitem__, words)) if listed.weights else len(words)
    sizes = dict(sorted(Counter(map(len, words)).items()))
    report = listed.report
    if not args.json:
        _print_report(listed, sizes, weight, listed.only(words))
        return 0
    for text in report.notes:
        output.note(text)
    document = {
        "words": len(words),
        "weight": weight,
        "alphabet": listed.alphabet,
        "lengths": sizes,
    }
    chosen = listed.only(words)
    document |= {"categories": chosen.categories, "clues": len(_clued(chosen))}
    document |= {"offensive": chosen.offensive}
    document |= {"folding": listed.spelling.folding}
    document |= {"skipped": list(map(asdict, report.skipped))}
    document |= output.fields(report, "read_as blank_lines notes")
    output.print_json(document | ({"list": sorted(words)} if args.list else {}))
    return 0


def _clued(words: WordList) -> list[str]:
    return [word for word in words.labels.clues if word in words]


def _print_report(listed: WordList, sizes: dict[int, int], weight: int, chosen: WordList) -> None:
    report, clued = listed.report, _clued(chosen)
    example, _ = listed.censor.shown(
        clued, 1, lambda word: fold_case(f"{word} {chosen.clue(word)}")
    )
    categories = ", ".join(f"{name}: {size:,}" for name, size in chosen.categories.items())
    clues = [f"{len(clued):,}, such as {quoted(chosen.clue(w))} for {quoted(w)}" for w in example]
    skipped = [
        f"{skip.count:,} ({skip.reason}): {', '.join(skip.shown()) or 'hidden'}"
        for skip in report.skipped
    ]
    output.print_labelled(
        [
            ("Read as", "; ".join(report.read_as)),
            ("Words", f"{sum(sizes.values()):,}"),
            ("Weight", f"{weight:,}"),
            ("Alphabet", f"{listed.alphabet} ({len(listed.alphabet)} letters)"),
            *([("Letters", folding)] if (folding := listed.spelling.folding) else []),
            ("Lengths", ", ".join(f"{length}: {size:,}" for length, size in sizes.items())),
            *([("Categories", categories)] if categories else []),
            *(("Clues", text) for text in clues),
            *(
                [("Offensive", f"setters will deal {rude}")]
                if (rude := ", ".join(chosen.offensive))
                else []
            ),
            *([("Blank lines", f"{report.blank_lines:,}")] if report.blank_lines else []),
            *(("Skipped", text) for text in skipped or ["nothing"]),
            *(("Note", text) for text in report.notes),
        ]
    )
