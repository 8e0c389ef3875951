"""Hangman for Gymnasium. Importing this registers `reprieve/Hangman-v0`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from reprieve.service.equilibria import MixedStrategy
from reprieve.service.games import Setter
from reprieve.service.request import Request
from reprieve.service.training import Dealer
from reprieve.service.types import (
    BLANK,
    SHOWN,
    AnyPath,
    Lengths,
    ReprieveError,
    Source,
    argument,
    needs_extra,
    one_of,
    spaced,
    whole_number,
)

with needs_extra("gym"):
    import gymnasium
    from gymnasium import spaces

__all__ = ["HangmanEnv"]

Observation = dict[str, Any]
Info = dict[str, Any]

_MOST_STEPS = 1000  # A repeat costs nothing, so an agent that ignores the mask might never finish.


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
        self._dealer = dealer = Dealer(Request.of(locals()), setter)
        self._game: Setter | None = None
        self.alphabet, size, self._width = dealer.alphabet, len(dealer.alphabet), dealer.longest
        self._places = {letter: place for place, letter in enumerate(self.alphabet)}
        self._codes = self._places | {BLANK: size} | dict.fromkeys(SHOWN, size + 1)
        self._padding = [size + 2]
        self.action_space = spaces.Discrete(size)
        self.observation_space = spaces.Dict(
            board=spaces.MultiDiscrete([size + 3] * self._width),
            guessed=spaces.MultiBinary(size),
            lives_left=spaces.Discrete(dealer.lives + 1),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """`options={"word": ...}` chooses the secret."""
        super().reset(seed=seed)
        word = (options or {}).get("word")
        game = self._dealer.deal(self._draw) if word is None else self._dealer.game_with(word)
        self._game = game
        self._mask = np.ones(len(self.alphabet), np.int8)
        for letter in game.position.guessed.intersection(self._places):
            self._mask[self._places[letter]] = 0
        return self._observe(game)

    def _draw(self, below: int) -> int:
        return int(self.np_random.integers(below))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        game, place = self._started(), whole_number("an action", action, 0, len(self.alphabet) - 1)
        game.guess(self.alphabet[place])
        self._mask[place] = 0
        observation, info = self._observe(game)
        return observation, float(game.won), game.over, False, info

    def _observe(self, game: Setter) -> tuple[Observation, Info]:
        board, missed = game.position[:2]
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
        return self._places[self._dealer.best_letter(self._started().position)]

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
