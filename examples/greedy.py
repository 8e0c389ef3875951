"""A bot that guesses the letter in most of the words that still fit."""

import re
from collections import Counter
from functools import cache

import reprieve

WORDS = "\n".join(reprieve.load_words("english"))


@cache  # Many games pass through the same positions.
def guess(board: str, missed: str) -> str:
    blank = f"[^\n{board}{missed}]"
    words: list[str] = re.findall(f"(?m)^{board.replace('_', blank)}$", WORDS)
    counts = Counter(letter for word in words for letter in set(word) - set(board))
    return min(counts, key=lambda letter: (-counts[letter], letter))
