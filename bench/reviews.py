"""How long a review with 10 lives takes on english, and the first hint on everyday.

Both use the opening books, unless REPRIEVE_NO_BOOK=1 is set, and no cache.
"""

import random
import statistics
import time
from collections.abc import Callable

import reprieve
from bench.report import table
from reprieve.engine import HINT_SECONDS
from reprieve.game import BLANK, Goal, Position, Task
from reprieve.game.policy import commonest_first
from reprieve.words import task_at

GAMES = 100  # For each player.
GOAL = Goal(lives=10)
ORDER = "etaoinshrdlcumwfgypbvkjxqz"  # By their frequency in English text.

Player = Callable[[Task, random.Random], str]


def _unguessed(task: Task) -> list[str]:
    return [letter for letter in ORDER if not task.start.has_guessed(letter)]


PLAYERS: dict[str, Player] = {
    "greedy": lambda task, _: commonest_first(task.start, task.words, task.weighted())[0],
    "by frequency": lambda task, _: _unguessed(task)[0],
    "one of the 6 most frequent": lambda task, dice: dice.choice(_unguessed(task)[:6]),
}


def _guesses(secret: str, player: Player, dice: random.Random) -> str:
    position, guesses = Position(BLANK * len(secret)), ""
    while GOAL.result(position) == "unfinished":
        guesses += player(task_at(reprieve.load_words(), GOAL, position), dice)
        (position,) = position.answers(guesses[-1], [secret])
    return guesses


def _row(name: str) -> list[object]:
    dice, seconds, proved = random.Random(0), [], []
    for secret in dice.sample(list(reprieve.load_words()), GAMES):
        guesses, start = _guesses(secret, PLAYERS[name], dice), time.perf_counter()
        # The time limit is that of the review after `reprieve play`.
        review = reprieve.review(
            secret, guesses, lives=GOAL.lives, time_limit=HINT_SECONDS, cache=False
        )
        seconds.append(time.perf_counter() - start)
        proved += [guess.proved for guess in review.guesses]
    times = f"{statistics.mean(seconds):.2f}", f"{max(seconds):.2f}"
    return [name, GAMES, *times, f"{statistics.mean(proved):.1%}"]


def measure() -> str:
    return table(["player", "games", "mean, s", "slowest, s", "guesses proved"], map(_row, PLAYERS))


def first_hints() -> str:
    words, seconds, proved = reprieve.load_words("everyday"), [], 0
    for length in words.lengths:
        start = time.perf_counter()
        proved += reprieve.hint(BLANK * length, words=words, cache=False).proved
        seconds.append(time.perf_counter() - start)
    return table(
        ["blank boards", "proved", "slowest, s"], [[len(seconds), proved, f"{max(seconds):.2f}"]]
    )
