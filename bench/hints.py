"""How long a user waits for `reprieve hint` on english, with the opening book and no cache."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, islice

import reprieve
from bench.process import REPRIEVE
from bench.report import table
from reprieve.game.goal import DEFAULT_LIVES
from reprieve.game.rules import BLANK, Position

POSITIONS = 1000


def _game(secret: str, letters: str, stray_turn: int, dice: random.Random) -> Iterator[Position]:
    """The positions of a game played by the hints, after its stray guess if it has one."""
    position = Position(BLANK * len(secret))
    for turn in count():
        if BLANK not in position.board or len(position.missed) == DEFAULT_LIVES:
            return
        if turn > stray_turn:
            yield position
        best = letter = reprieve.hint(*position[:2]).letter
        while turn == stray_turn and (letter == best or position.has_guessed(letter)):
            letter = dice.choice(letters)
        (position,) = position.answers(letter, [secret])


def positions() -> list[Position]:
    english = reprieve.load_words("english")
    dice, words, alphabet = random.Random(0), list(english), english.alphabet

    def stream(stray_turns: list[int]) -> Iterator[Position]:
        while True:
            yield from _game(dice.choice(words), alphabet, dice.choice(stray_turns), dice)

    strayed = list(islice(stream([0, 0, 1, 2]), POSITIONS // 3 + 1))
    return strayed + list(islice(stream([-1]), POSITIONS - len(strayed)))


def _timed(command: list[str]) -> tuple[float, bytes]:
    start = time.perf_counter()
    output = subprocess.check_output(command)
    return time.perf_counter() - start, output


def measure() -> str:
    waits, starts, proved = [], [], 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REPRIEVE_CACHE_DIR"] = folder
        for number, (board, missed, *_) in enumerate(positions()):
            os.environ["REPRIEVE_CACHE_DIR"] = os.path.join(folder, str(number))
            seconds, output = _timed([REPRIEVE, "hint", board, "--missed", missed, "--json"])
            waits.append(seconds)
            proved += json.loads(output)["proved"]
            starts.append(_timed([sys.executable, "-c", "pass"])[0])
    del os.environ["REPRIEVE_CACHE_DIR"]
    start = statistics.median(starts)
    marks = statistics.median(waits), statistics.quantiles(waits, n=20)[-1], max(waits)
    cells = [f"{1000 * wait:.0f} ms, {wait / start:.1f}×" for wait in marks]
    headings = ["positions", "proved", "`python -c pass`", "median", "95th percentile", "slowest"]
    return table(headings, [[len(waits), proved, f"{1000 * start:.0f} ms", *cells]])
