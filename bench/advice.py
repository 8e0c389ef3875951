"""What each part of the advisor adds, found by leaving it out.

    uv run python -m bench.advice FILE...

A file has a secret on each line, then a tab and its clue if it has one. NAME.de.txt is German.
"""

import argparse
import warnings
from collections import defaultdict
from collections.abc import Callable
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

import numpy as np

from bench.report import publish, table
from reprieve import Goal, ReprieveWarning
from reprieve.engine import Job
from reprieve.game import Position, Spelling, referee
from reprieve.game.rules import by_shape
from reprieve.game.spelling import MAX_LENGTH
from reprieve.guessers.advisor import advisor_for, belief, look_ahead, no_words
from reprieve.guessers.advisor.fitted import FITTED
from reprieve.guessers.advisor.lexicon import Lexicon, lexicon_of
from reprieve.words import Reader

Game = tuple[str, str]  # A secret and its clue.


def _no_look_ahead(_: Lexicon, games: list[Game]) -> None:
    look_ahead.SEARCHED_LETTERS = 1


def _no_letter_model(lexicon: Lexicon, _: list[Game]) -> None:
    """It is then used only once no entry fits."""
    part = lexicon.part("speller")
    part["unlisted"] = part["unlisted"] * 1e-12


def _by_frequency_alone(lexicon: Lexicon, _: list[Game]) -> None:
    """Each word weighs the square root of its frequency, so names and titles count for no more."""
    parts = [lexicon.part(f"words-{length}") for length in range(MAX_LENGTH + 1)]
    total = sum(np.sqrt(part["frequency"]).sum() for part in parts)
    for part in parts:
        part["chance"] = np.sqrt(part["frequency"]) / total


def _word_by_word(_: Lexicon, games: list[Game]) -> None:
    FITTED["phrases"] |= {"picked": 1, "running": 0, "spelled": 1, "paired": 0, "known": [0, 0]}
    belief.NAMED = 0, 0


def _no_pairs(_: Lexicon, games: list[Game]) -> None:
    FITTED["phrases"]["paired"] = 0


def _no_clue(_: Lexicon, games: list[Game]) -> None:
    games[:] = [(secret, "") for secret, _ in games]


def _wrong_clue(_: Lexicon, games: list[Game]) -> None:
    clues = sorted({clue for _, clue in games})
    others = dict(zip(clues, clues[len(clues) // 2 :] + clues, strict=False))
    games[:] = [(secret, others[clue]) for secret, clue in games]


# Each change, and which games it can matter to.
VARIANTS: dict[str, tuple[Callable[[Lexicon, list[Game]], None], Callable[[Game], object]]] = {
    "whole": (lambda *_: None, bool),
    "frequency alone": (_by_frequency_alone, bool),
    "no letter model": (_no_letter_model, bool),
    "word by word": (_word_by_word, lambda game: " " in game[0]),
    "no pairs": (_no_pairs, lambda game: " " in game[0]),
    "no look-ahead": (_no_look_ahead, bool),
    "no clue": (_no_clue, lambda game: game[1]),
    "wrong clue": (_wrong_clue, lambda game: game[1]),
}


def _language(path: Path) -> str:
    return path.suffixes[0][1:] if len(path.suffixes) > 1 else "en"


def _rate(path: Path, every: int, variant: str) -> float | None:
    """It runs in a process of its own, as it changes the advisor."""
    warnings.simplefilter("ignore", ReprieveWarning)
    lines = path.read_text("utf-8").splitlines()[::every]
    games = [line.partition("\t")[::2] for line in lines]
    change, matters = VARIANTS[variant]
    if not any(map(matters, games)):
        return None
    change(lexicon_of(Spelling(_language(path)), float, cache=True), games)
    alike: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for secret, clue in games:
        alike[next(iter(by_shape([secret]))), clue].append(secret)
    job, won = Job(no_words(Reader(spelling=Spelling(_language(path))))), 0
    for (board, clue), secrets in alike.items():
        policy = advisor_for(job, clue).policy()
        ends = referee.play(policy, Position(board), [], secrets, is_lost=Goal().is_lost)
        won += sum(secret == end.board for secret, end in ends)
    return won / len(games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--every", type=int, default=1, help="play one secret in so many")
    args = parser.parse_args()
    for language in set(map(_language, args.files)):
        lexicon_of(Spelling(language), float, cache=True)
    with get_context("spawn").Pool(maxtasksperchild=1) as pool:
        jobs = [(path, args.every, variant) for path in args.files for variant in VARIANTS]
        rates = np.array(pool.starmap(_rate, jobs, 1), float).reshape(len(args.files), -1)
    rows = [[path.stem, *row] for path, row in zip(args.files, rates, strict=True)]
    rows.append(["mean", *map(mean, np.where(np.isnan(rates), rates[:, :1], rates).T)])
    cells = [[name, *("" if np.isnan(n) else f"{n:.1%}" for n in row)] for name, *row in rows]
    publish("advice.md", "parts", table(["secrets", *VARIANTS], cells))


if __name__ == "__main__":
    main()
