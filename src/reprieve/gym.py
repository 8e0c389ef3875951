"""Hangman for Gymnasium. Importing this registers `reprieve/Hangman-v0`."""

import os
import string
from bisect import bisect
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reprieve.engine import Solver
from reprieve.equilibria import MixedStrategy, as_mixed
from reprieve.game import BLANK, Position, Task
from reprieve.game.guesses import read_secret
from reprieve.game.notation import spaced
from reprieve.game.spelling import SHOWN
from reprieve.play import word_choice
from reprieve.play.setters import CheatingSetter, FairSetter, HardSetter, RandomSetter, Setter
from reprieve.strategy.saved import words_and_goal
from reprieve.system.errors import (
    ReprieveError,
    argument,
    needs_extra,
    one_of,
    quoted,
    whole_number,
)
from reprieve.system.files import AnyPath
from reprieve.system.limits import Limits
from reprieve.words import Lengths, Source, task_at
from reprieve.words.wordlist import choose_lengths

with needs_extra("gym"):
    import gymnasium
    from gymnasium import spaces

__all__ = ["HangmanEnv"]

Observation = dict[str, Any]
Info = dict[str, Any]

_SETTERS: dict[str, type[RandomSetter]] = {
    "random": RandomSetter,
    "fair": FairSetter,
    "hard": HardSetter,
    "cheating": CheatingSetter,
}
_MOST_STEPS = 1000  # A repeat costs nothing, so an agent that ignores the mask might never finish.
_POSITIONS_KEPT = 1 << 18


class HangmanEnv(gymnasium.Env[Observation, Any]):
    """An action is a place in `alphabet`. docs/bots.md describes the rest."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        words: Source | None = None,
        length: Lengths = None,
        *,
        lives: int | None = None,
        given: str | None = None,
        setter: str | MixedStrategy | AnyPath = "random",
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
        cache: bool = True,
        render_mode: str | None = None,
        uncensored: bool = False,
    ) -> None:
        """The limits are for `optimal_action`. A mixed strategy brings its own words and rules."""
        self.render_mode = render_mode and one_of("render_mode", render_mode, ["ansi"])
        is_file = isinstance(setter, str) and setter not in _SETTERS and os.path.exists(setter)
        saved = None
        if is_file or not isinstance(setter, str):
            saved = as_mixed(setter).of_lengths(length)
        kind = RandomSetter if saved else _SETTERS[one_of("the setter", setter, _SETTERS)]
        self._cheats = kind is CheatingSetter
        self._words, self._goal = words_and_goal(words, None, lives, saved, given, uncensored)
        solver = Solver(self._words, self._goal, Limits(threads, time_limit, memory), cache)
        self._best_letter = lru_cache(_POSITIONS_KEPT)(lambda at: solver.hint_at(at).letter)
        self._task_at: Callable[[Position], Task] = lru_cache(None)(
            lambda start: task_at(solver.words, solver.goal, start)
        )
        self._lengths = choose_lengths(self._words.lengths, length, "the list")
        self._mix = saved.hardest() if saved else None
        self._set_odds(
            word_choice.dealt_by(self._mix, uncensored=self._words.uncensored)
            if self._mix
            else self._odds(kind)
        )
        self._set_spaces()
        self._game: Setter | None = None

    def _odds(self, kind: type[RandomSetter]) -> dict[str, int]:
        odds: dict[str, int] = {}
        for length in self._lengths:
            if word_choice.decent(self._words, length):
                unfit = word_choice.held_back(self._words, length)
                pool = kind.pool(self._words, length, 0).weighted(length)
                odds |= {word: weight for word, weight in pool.items() if word not in unfit}
        if not odds and self._words.is_screened:
            raise word_choice.nothing_to_deal()
        return odds

    def _set_odds(self, odds: dict[str, int]) -> None:
        known = set(self._goal.given + SHOWN)
        self._secrets = [word for word in odds if not known.issuperset(word)]
        if not self._secrets:
            raise ReprieveError("no word has a letter left to guess")
        weights = [odds[word] for word in self._secrets]
        self._sums = list(accumulate(weights if any(weights) else [1] * len(weights)))

    def _set_spaces(self) -> None:
        letters = set(self._words.alphabet)
        # Lists in the Latin script agree on a to z, so an agent can move between them.
        latin = set(string.ascii_lowercase)
        self.alphabet = "".join(sorted(letters | latin if letters & latin else letters))
        size, self._width = len(self.alphabet), max(self._lengths)
        self._places = {letter: place for place, letter in enumerate(self.alphabet)}
        self._codes = self._places | {BLANK: size} | dict.fromkeys(SHOWN, size + 1)
        self._padding = [size + 2]
        self.action_space = spaces.Discrete(size)
        self.observation_space = spaces.Dict(
            board=spaces.MultiDiscrete([size + 3] * self._width),
            guessed=spaces.MultiBinary(size),
            lives_left=spaces.Discrete(self._goal.lives + 1),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """`options={"word": ...}` chooses the secret."""
        super().reset(seed=seed)
        word = (options or {}).get("word")
        self._game = game = self._new_game() if word is None else self._game_with(word)
        self._mask = np.ones(len(self.alphabet), np.int8)
        for letter in game.position.guessed.intersection(self._places):
            self._mask[self._places[letter]] = 0
        return self._seen(game)

    def _new_game(self) -> Setter:
        secret = self._secrets[bisect(self._sums, int(self.np_random.integers(self._sums[-1])))]
        if self._cheats:
            goal, seed = self._goal, int(self.np_random.integers(1 << 63))
            return CheatingSetter(
                self._words, len(secret), lives=goal.lives, given=goal.given, seed=seed
            )
        return Setter(
            self._mix.task if self._mix else self._task_at(self._goal.start(secret)), secret
        )

    def _game_with(self, word: object) -> Setter:
        secret = read_secret(word, self._words.spelling)
        if len(secret) > self._width or not set(secret) <= set(self.alphabet + SHOWN):
            raise ReprieveError(
                f"{quoted(word)} does not fit: a word has at most {self._width} places,"
                f" and letters of {self.alphabet}"
            )
        self._goal.require_unfinished(start := self._goal.start(secret))
        return Setter(self._task_at(start), secret)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        game, place = self._started(), whole_number("an action", action, 0, len(self.alphabet) - 1)
        game.guess(self.alphabet[place])
        self._mask[place] = 0
        observation, info = self._seen(game)
        return observation, float(game.won), game.over, False, info

    def _seen(self, game: Setter) -> tuple[Observation, Info]:
        board, missed, _ = game.position
        codes = [self._codes[mark] for mark in board] + self._padding * (self._width - len(board))
        observation = {
            "board": np.array(codes, np.int64),
            "guessed": self._mask ^ 1,
            "lives_left": np.int64(game.lives_left),
        }
        info: Info = {"action_mask": self._mask.copy(), "board": board, "missed": missed}
        if word := game.word:
            info["word"] = word
        return observation, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask of `info`, under the name that maskable agents ask for."""
        self._started()
        return self._mask.astype(bool)

    def optimal_action(self) -> int:
        """The letter that wins most of the listed words that fit, by their weights."""
        return self._places[self._best_letter(self._started().position)]

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        game = self._started()
        return f"{spaced(game.board)}  missed: {game.missed or '-'}  lives: {game.lives_left}"

    def _started(self) -> Setter:
        if self._game is None:
            raise ReprieveError(f"there is no game yet: call {argument('reset')}")
        return self._game


gymnasium.register("reprieve/Hangman-v0", "reprieve.gym:HangmanEnv", max_episode_steps=_MOST_STEPS)
