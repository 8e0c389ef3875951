"""Answer the questions of the 2001 study from ENABLE's optimal strategies, in docs/study-2001.md.

uv run python -m bench.study_2001 path/to/enable1.txt
"""

import argparse
from collections import Counter
from itertools import islice
from pathlib import Path

import reprieve
from bench.report import publish, table
from reprieve.game.rules import Position
from reprieve.strategy.plan import Plan

PAGE = "study-2001.md"
# The figures that the sharkfeeder.com Hangman study published.
POSITIONS = [("______", "", "e", 13121), ("______", "e", "a", 5043), ("___a__", "e", "s", 347)]
FIRST_LETTERS = {2: "a", 8: "i", 13: "i", 14: "i", 15: "i"}  # Otherwise e.
FAVOURED = set("aeiorstln")
MOST_NAMED = 12


def published_positions(words: reprieve.WordList) -> str:
    rows = []
    for board, missed, letter, wins in POSITIONS:
        best = reprieve.solve(words, board=board, missed=missed)
        rows.append(
            [f"`{board}`", missed, best.words, letter, wins, best.first, best.words - best.cost]
        )
    headings = [
        "board",
        "missed",
        "words",
        "2001: letter",
        "2001: wins",
        "best letter",
        "proved wins",
    ]
    return table(headings, rows)


def by_length(words: reprieve.WordList) -> str:
    rows = []
    for length in words.lengths:
        best = reprieve.solve(words, length)
        theirs = FIRST_LETTERS.get(length, "e")
        behind = reprieve.solve(words, length, first=theirs).cost - best.cost
        (plan,) = best.strategy.games
        rows.append(
            [
                *(length, theirs, f"no: {behind:,} fewer" if behind else "yes", best.first),
                *(_favoured_share(plan), *_uncommon_letters(plan)),
            ]
        )
    headings = ["length", "2001", "among the best?", "ours", "first three in AEIORSTLN"]
    return table([*headings, "choices", "no best in 4", "no best in 7"], rows)


def _favoured_share(plan: Plan) -> str:
    def is_favoured(word: str) -> bool:
        return {letters[0] for _, letters in islice(plan.line(word), 3) if letters} <= FAVOURED

    return f"{sum(map(is_favoured, plan.task.words)) / len(plan.task.words):.0%}"


def _uncommon_letters(plan: Plan) -> list[int]:
    """The strategy plays the commonest best letter, so no best letter ranks above its own."""
    ranks = []
    stack: list[tuple[Position, list[str]]] = [(plan.task.start, list(plan.task.words))]
    while stack:
        position, words = stack.pop()
        if not 0 < plan.task.goal.lives_left(position) < len(words):
            continue
        letter = plan.moves[position]
        held = Counter(mark for word in words for mark in set(word).difference(position.board))
        if held[letter] < len(words):
            ranks.append(sum(count > held[letter] for count in held.values()))
        stack += position.answers(letter, words).items()
    return [len(ranks), sum(rank >= 4 for rank in ranks), sum(rank >= 7 for rank in ranks)]


def lost_words(words: reprieve.WordList, length: int) -> list[object]:
    listed = list(words.of_length(length))
    fewest = reprieve.solve(listed).cost

    def lost_if_dearer(dearer: set[str]) -> set[str]:
        # A word weighs more than all the surcharges, so only optimal strategies can be best.
        solution = reprieve.solve({word: fewest + 1 + (word in dearer) for word in listed})
        return {hard.word for hard in reprieve.hardest(solution.strategy) if hard.lost}

    ours = {hard.word for hard in reprieve.hardest(listed) if hard.lost}
    forced = [word for word in sorted(ours) if word in lost_if_dearer({word})]
    possible = set(ours)
    while len(possible) <= MOST_NAMED and (more := lost_if_dearer(possible) - possible):
        possible |= more
    others = ", ".join(sorted(possible - ours)) + (
        ", and perhaps more" if len(possible) > MOST_NAMED else ""
    )
    return [length, ", ".join(sorted(ours)), ", ".join(forced) or "none", others or "none"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="ENABLE")
    words = reprieve.load_words(parser.parse_args().words)
    publish(PAGE, "positions", published_positions(words))
    publish(PAGE, "lengths", by_length(words))
    headings = [
        "length",
        "lost by our strategy",
        "lost by every best strategy",
        "lost by others as good",
    ]
    publish(PAGE, "lost", table(headings, [lost_words(words, length) for length in (9, 11)]))


if __name__ == "__main__":
    main()
