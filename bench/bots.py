"""How fast `grade` takes 1,000 games, and how fast the Gymnasium environment steps."""

import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

import gymnasium
import numpy as np

import reprieve.gym
from bench.process import REPRIEVE
from bench.report import table
from bench.reviews import ORDER, PLAYERS
from reprieve.game import Goal
from reprieve.words import task_at

GAMES, UNLISTED = 1000, 50
STEPS = 200_000
_REVIEWED_ALONE = 10  # One game in so many is timed through `review`.


def games() -> list[dict[str, str]]:
    """By three kinds of player in turn. An unlisted secret is a word with a letter changed."""
    words, goal, dice, rows = reprieve.load_words(), Goal(), random.Random(0), []
    for number, word in enumerate(dice.sample(list(words), GAMES)):
        secret, name = word, list(PLAYERS)[number % len(PLAYERS)]
        while number % (GAMES // UNLISTED) == 0 and secret in words:
            secret = word[:-1] + dice.choice(ORDER)
        position, guesses = goal.start(secret), ""
        while goal.result(position) == "unfinished":
            task = task_at(words, goal, position)
            guesses += PLAYERS[name if task.words else "by frequency"](task, dice)
            position = position.reply(guesses[-1], secret)
        rows.append({"word": secret, "guesses": guesses, "player": name})
    return rows


def grading() -> str:
    """Whole processes, with the advisor's language prepared, and no result cached."""
    rows, results = games(), []
    for threads in (["--threads", "1"], []):
        with tempfile.TemporaryDirectory() as folder:
            path, own = Path(folder, "games.jsonl"), os.environ | {"REPRIEVE_CACHE_DIR": folder}
            path.write_text("\n".join(map(json.dumps, rows)))
            subprocess.check_output([REPRIEVE, "advise", "c_t", "--quiet"], env=own)
            start = time.perf_counter()
            command = [REPRIEVE, "grade", str(path), "--json", "--quiet", *threads]
            graded = json.loads(subprocess.check_output(command, env=own))["games"]
            results.append((" ".join(["grade", *threads]), time.perf_counter() - start))
    reprieve.advise("c_t")
    start = time.perf_counter()
    for game in sorted(graded, key=lambda game: game["listed"])[::_REVIEWED_ALONE]:
        guesses = [guess["letter"] for guess in game["guesses"]]
        review = reprieve.review(game["word"], guesses, cache=not game["listed"])
        if list(map(vars, review.guesses)) != game["guesses"]:
            raise SystemExit(f"grade and review disagree on {game['word']}")
    alone = (time.perf_counter() - start) * _REVIEWED_ALONE
    results.insert(0, ("`review` for each, from a tenth of them", alone))
    return table(
        ["1,000 games", "seconds", "times as fast"],
        ([name, f"{seconds:.1f}", f"{alone / seconds:.1f}"] for name, seconds in results),
    )


def _steps_a_second(name: str, **options: object) -> float:
    """Resets are in the time. The agent tries the actions in a random order."""
    env, steps = gymnasium.make(name, **options), 0  # type: ignore[arg-type]
    assert isinstance(env.action_space, gymnasium.spaces.Discrete)
    dice, size = np.random.default_rng(0), int(env.action_space.n)
    env.reset(seed=0)
    start = time.perf_counter()
    while steps < STEPS:
        env.reset()
        for action in np.tile(dice.permutation(size), 26 // size):
            steps += 1
            if any(env.step(action)[2:4]):
                break
    return steps / (time.perf_counter() - start)


def stepping() -> str:
    pole = _steps_a_second("CartPole-v1")
    rates = {"Gymnasium's CartPole-v1": pole}
    rates["Hangman-v0, all of `english`"] = _steps_a_second("reprieve/Hangman-v0")
    rates["Hangman-v0, 6 letters"] = _steps_a_second("reprieve/Hangman-v0", length=6)
    return table(
        ["environment", "steps a second", "beside CartPole"],
        ([name, int(round(rate, -2)), f"{rate / pole:.2f}"] for name, rate in rates.items()),
    )
