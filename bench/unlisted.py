"""Measure the letter model on words that it has not seen, and write docs/unlisted.md's figures.

    uv run --group bench python -m bench.unlisted path/to/enable1.txt

--tuning splits the training words again and publishes nothing. Use only that to choose settings.
"""

import argparse
import hashlib
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import reprieve
from bench.report import publish, table
from reprieve.guessers.letter_model.learning import learn

LONGEST_SHOWN = 12


def split(words: Iterable[str], remainder: int) -> tuple[list[str], list[str]]:
    """The words to learn from, and those held out."""
    parts: tuple[list[str], list[str]] = [], []
    for word in words:
        parts[int(hashlib.sha256(word.encode()).hexdigest(), 16) % 10 == remainder].append(word)
    return parts


def measure(name: str, known: list[str], secrets: list[str]) -> tuple[list[object], list[str]]:
    """A row of totals, and the rate for each length."""
    words = reprieve.load_words(known)
    began = time.perf_counter()
    learn(words.entries, cache=False)  # It stays in memory for the games.
    learned = time.perf_counter()
    scores = reprieve.simulate(words, player="model", secrets=secrets, cache=False)
    seconds = time.perf_counter() - learned
    guesses = sum(score.misses for score in scores) + sum(len(set(word)) for word in secrets)
    games: Counter[int] = Counter()
    won: Counter[int] = Counter()
    for score in scores:
        games[min(score.length, LONGEST_SHOWN)] += score.games
        won[min(score.length, LONGEST_SHOWN)] += score.won
    totals = [
        *(name, len(known), games.total(), f"{won.total() / games.total():.2%}"),
        *(f"{learned - began:.0f} s", f"{1000 * seconds / guesses:.1f} ms"),
    ]
    return totals, [
        f"{won[length] / games[length]:.1%} of {games[length]:,}" if games[length] else ""
        for length in range(2, LONGEST_SHOWN + 1)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="ENABLE")
    parser.add_argument("--tuning", action="store_true")
    args = parser.parse_args()
    enable = reprieve.load_words(args.words)
    training, held_out = split(enable, 0)
    if args.tuning:
        print(*measure("tuning", *split(training, 1)), sep="\n")
        return
    strangers = [word for word in reprieve.load_words("english") if word not in enable]
    names = "held out of ENABLE", "in `english`, not in ENABLE"
    measured = measure(names[0], training, held_out), measure(names[1], list(enable), strangers)
    totals, rates = [row for row, _ in measured], [column for _, column in measured]
    lengths = [*range(2, LONGEST_SHOWN), f"{LONGEST_SHOWN} or more"]
    tables = (
        table(["secrets", "learned from", "games", "won", "learning", "a guess"], totals),
        table(["length", *names], list(zip(lengths, *rates, strict=True))),
    )
    publish("unlisted.md", "rates", "\n\n".join(tables))


if __name__ == "__main__":
    main()
