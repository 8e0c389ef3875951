"""What the secret may be, and how likely each possibility is, given what has been seen."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from reprieve.game import Position
from reprieve.game.spelling import MAX_LENGTH, SHOWN
from reprieve.guessers.advisor.clues import Clue
from reprieve.guessers.advisor.columns import Alphabet, Column, Fits, spell
from reprieve.guessers.advisor.fitted import FITTED, Array
from reprieve.guessers.advisor.lexicon import Lexicon
from reprieve.words import WordList
from reprieve.words.censor import is_offensive

OWN_SHARE = 0.9  # Of the user's own list, against all other sources together.
_IN_WORD = "[^{}]".format(re.escape(SHOWN.replace("'", "")))
WORD = re.compile(f"{_IN_WORD}*[^{re.escape(SHOWN)}]{_IN_WORD}*")  # It may have apostrophes.

_WORDS_IN_A_CHAIN = 200  # For each word of a phrase. The others count only by their letters.
# These are assumed. So many of the unknown phrases of two words, and of more, are names: of people,
# or of places and dishes from abroad. Their words come from these sources.
NAMED: tuple[float, float] = 0.3, 0.1
_FIRST_OF_A_NAME = {"first name": 0.45, "name": 0.3, "from abroad": 0.1, "spelled": 1.5}
_REST_OF_A_NAME = {"first name": 0.05, "name": 0.5, "from abroad": 0.25, "spelled": 2.5}


class Belief(NamedTuple):
    """But for `log_chance`, its numbers are shares of the whole belief."""

    log_chance: float  # Of seeing this position at all.
    hits: Array  # By a letter's number.
    likeliest: dict[str, float]  # Greatest first.
    unlisted: float


class SecretModel:
    def __init__(self, lexicon: Lexicon, own: WordList, clue: Clue | None) -> None:
        self._lexicon, self._own, self._clue = lexicon, own, clue
        others = "".join(letter for letter in own.alphabet if letter not in lexicon.letters)
        self.alphabet = Alphabet(lexicon.letters + others)
        self._latest: tuple[Position, int, Belief] | None = None  # It is often asked for twice.
        self._is_decent = "offensive" in own.origin.excluded  # The setter picks no offensive word.

    def at(self, position: Position, most: int) -> Belief:
        """It names at most so many secrets."""
        if (latest := self._latest) and latest[:2] == (position, most):
            return latest[2]
        belief = self._by_letters(position, most + len(position.tried))
        for word in position.tried:
            if word in belief.likeliest:  # Any other is too unlikely to matter.
                belief = self._without(belief, word)
        self._latest = position, most, belief
        return belief

    def is_known(self, secret: str) -> bool:
        """Whether a source has it, or has each of its words."""

        def is_entry(text: str) -> bool:
            row = self.alphabet.pattern(text)[None]
            is_short = len(text) <= MAX_LENGTH
            return text in self._own or (
                is_short and self._lexicon.column(len(text)).find(row)[0] >= 0
            )

        return bool(is_entry(secret) or all(map(is_entry, WORD.findall(secret))))

    def _without(self, belief: Belief, word: str) -> Belief:
        share, alone = belief.likeliest[word], self._by_letters(Position(word), 1)
        rest, hits = max(1 - share, 1e-12), belief.hits.copy()
        hits[[code for code in set(self.alphabet.pattern(word).tolist()) if code < 64]] -= share
        return Belief(
            belief.log_chance + math.log(rest),
            hits / rest,
            {other: chance / rest for other, chance in belief.likeliest.items() if other != word},
            (belief.unlisted - share * alone.unlisted) / rest,
        )

    def _by_letters(self, position: Position, most: int) -> Belief:
        board, guessed = position.board, self.alphabet.mask(position.guessed)
        words = WORD.findall(board)
        whole = [self._listed(board, guessed)] if len(board) <= MAX_LENGTH else []
        if words == [board] and whole:
            whole.append(self._spelled(board, guessed))
            parts = [(1.0, self._pooled(whole, board, most))]
        else:
            if whole and board.count(" ") == 1:  # The slash that was typed may be that of AC/DC.
                whole.append(self._listed(board.replace(" ", "/"), guessed))
            known = FITTED["phrases"]["known"][min(max(len(words), 2), 3) - 2]
            named = NAMED[min(max(len(words), 2), 3) - 2]
            parts = [
                ((1 - known) * (1 - named), self._chained(board, guessed, most, is_name=False)),
                ((1 - known) * named, self._chained(board, guessed, most, is_name=True)),
                (known, self._pooled(whole, board, most)),
            ]
        if len(self._own) and len(board) <= MAX_LENGTH:
            own = self._pooled([self._own_fits(board, guessed)], board, most)
            parts = [(share * (1 - OWN_SHARE), one) for share, one in parts] + [(OWN_SHARE, own)]
        return _mixed(parts, most)

    def _listed(self, board: str, guessed: int, shares: Mapping[str, float] | None = None) -> Fits:
        """`shares` are those of the sources that a word of a phrase comes from."""
        column = self._lexicon.column(len(board))
        fits = column.fitting(self.alphabet.pattern(board), guessed)
        if self._is_decent:
            fits = fits.only(~self._lexicon.flags("offensive", len(board))[fits.places])
        factors = (
            self._clue.factors(len(board))[fits.places] if self._clue and len(fits.places) else 1.0
        )
        if not shares:
            return fits.times(factors)
        picked = shares.get("picked", 0) * fits.chance
        for role in filter(shares.get, ("first name", "name", "from abroad")):
            picked = picked + shares[role] * self._lexicon.chances_as(role, len(board), fits.places)
        chance = picked * factors + shares.get("running", 0) * column.frequency[fits.places]
        return fits._replace(chance=chance, mass=chance)

    def _spelled(self, board: str, guessed: int) -> Fits:
        lexicon, pattern = self._lexicon, self.alphabet.pattern(board)
        column = lexicon.column(len(board))
        fits = spell(lexicon.speller, column, pattern, guessed, len(lexicon.letters))
        if self._is_decent:
            fits = fits.only(~_are_offensive(lexicon, self.alphabet.decode(fits.rows, board)))
        return fits.times(lexicon.spelling_scale(len(board)))

    def _own_fits(self, board: str, guessed: int) -> Fits:
        column = _own_column(self._own, self.alphabet.letters, len(board))
        fits = column.fitting(self.alphabet.pattern(board), guessed)
        return fits.times(self._clue.factors_of(fits.rows)) if self._clue else fits

    def _pooled(self, pools: Sequence[Fits], board: str, most: int) -> Belief:
        total = sum(float(fits.mass.sum()) for fits in pools)
        if total <= 0:
            return Belief(-math.inf, np.zeros(64), {}, 1.0)
        likeliest: dict[str, float] = {}
        for fits in pools:
            best = _greatest(fits.chance, most)
            secrets = self.alphabet.decode(fits.rows[best], board)
            for secret, chance in zip(secrets, fits.chance[best].tolist(), strict=True):
                likeliest[secret] = likeliest.get(secret, 0) + chance / total
        hits = sum((fits.mass_by_letter() for fits in pools), np.zeros(64)) / total
        unlisted = sum(float(fits.mass[fits.places < 0].sum()) for fits in pools) / total
        return Belief(math.log(total), hits, _first(likeliest, most), unlisted)

    def _chained(self, board: str, guessed: int, most: int, *, is_name: bool) -> Belief:
        """A phrase made word by word, each word depending on the one before it.

        `ahead` has a row for each state of the latest word. Its columns are the chances so far that
        a letter is absent, and then that every word is listed. No letter has the number 0.
        """
        ids, ahead, log_chance = np.array([-1], np.int64), np.ones((1, 65)), 0.0
        paths, states, chances, end = [""], np.zeros(1, int), np.ones(1), 0
        places = list(WORD.finditer(board))
        for found in places:
            in_a_name = _FIRST_OF_A_NAME if found is places[0] else _REST_OF_A_NAME
            shares = in_a_name if is_name else FITTED["phrases"]
            words, next_ids, mass, keeps = self._states(found[0], guessed, shares)
            steps = self._steps(ids, next_ids, mass, shares.get("paired", 0))
            if found is places[-1]:
                pairs = self._lexicon.part("pairs")
                rare = dict(zip(pairs["seldom_last"].tolist(), pairs["odds_of_last"], strict=True))
                steps *= [rare.get(word, 1) for word in next_ids.tolist()]
            ahead = np.einsum("jk,jc->kc", steps, ahead) * keeps
            total = ahead[:, 0].sum()
            ids, ahead, log_chance = next_ids, ahead / total, log_chance + math.log(total)
            grown = (chances[:, None] * steps[states, :-1] / total).ravel()
            best = _greatest(grown, most)
            (before, states), chances = np.divmod(best, max(len(words), 1)), grown[best]
            between, end = board[end : found.start()], found.end()
            kept = zip(before.tolist(), states.tolist(), strict=True)
            paths = [paths[path] + between + words[state] for path, state in kept]
        absent = ahead.sum(0)
        likeliest = dict(zip((path + board[end:] for path in paths), chances.tolist(), strict=True))
        return Belief(log_chance, 1 - absent[:64], likeliest, 1 - absent[64])

    def _states(
        self, board: str, guessed: int, shares: Mapping[str, float]
    ) -> tuple[list[str], Array, Array, Array]:
        """The likeliest words, and a last state for all others: ids, masses, and what they lack."""
        pools = []
        if len(board) <= MAX_LENGTH:
            pools.append(self._listed(board, guessed, shares))
            pools.append(self._spelled(board, guessed).times(shares["spelled"]))
            if len(self._own):
                pools.append(self._own_fits(board, guessed))
        word = self._pooled(pools, board, _WORDS_IN_A_CHAIN)
        words, share = list(word.likeliest), np.array(list(word.likeliest.values()))
        rows = np.array([self.alphabet.pattern(one) for one in words], np.uint8).reshape(
            -1, len(board)
        )
        places = self._lexicon.column(len(board)).find(rows) if words else np.arange(0)
        keeps = np.ones((len(words) + 1, 65))
        keeps[np.arange(len(words))[:, None], np.where(rows < 64, rows, 0)] = 0
        keeps[:-1, 64] = [
            place >= 0 or one in self._own for place, one in zip(places, words, strict=True)
        ]
        rest = max(1 - share.sum(), 1e-12)
        whole = np.append(1 - word.hits, 1 - word.unlisted)
        keeps[-1] = np.clip((whole - (share[:, None] * keeps[:-1]).sum(0)) / rest, 0, 1)
        keeps[:, 0] = 1
        ids = Column.ids_of(len(board), np.append(places, -1))
        return words, ids, np.append(share, rest) * math.exp(max(word.log_chance, -600)), keeps

    def _steps(self, before: Array, after: Array, mass: Array, share: float) -> Array:
        """The chance of each state after each."""
        keys, chances = self._lexicon.pairs
        first, end = (np.searchsorted(keys, ids << 32) for ids in (before, before + 1))
        steps, paired = np.tile(mass, (len(before), 1)), np.flatnonzero(first < end)
        wanted = before[paired, None] << 32 | after
        places = np.minimum(np.searchsorted(keys, wanted), end[paired, None] - 1)
        known = chances[places] * (keys[places] == wanted)
        steps[paired] = (1 - share) * mass + share * known
        return steps


def _are_offensive(lexicon: Lexicon, entries: Sequence[str]) -> Array:
    return np.array([is_offensive(entry, lexicon.spelling.language) for entry in entries], bool)


@lru_cache(maxsize=32)
def _own_column(own: WordList, letters: str, length: int) -> Column:
    weights = own.weighted(length)
    chance = np.array(list(weights.values()), float) / (own.weight or 1)
    return Column.of(Alphabet(letters).encode(list(weights), length), chance, chance)[0]


def _mixed(parts: Sequence[tuple[float, Belief]], most: int) -> Belief:
    top = max(one.log_chance for _, one in parts)
    if top == -math.inf or len(parts) == 1:
        return parts[0][1]
    masses = [share * math.exp(one.log_chance - top) for share, one in parts]
    hits, likeliest, unlisted = np.zeros(64), dict[str, float](), 0.0
    for mass, (_, one) in zip(masses, parts, strict=True):
        share = mass / sum(masses)
        hits, unlisted = hits + share * one.hits, unlisted + share * one.unlisted
        for secret, chance in one.likeliest.items():
            likeliest[secret] = likeliest.get(secret, 0) + share * chance
    return Belief(top + math.log(sum(masses)), hits, _first(likeliest, most), unlisted)


def _greatest(values: Array, most: int) -> Array:
    """Their places, greatest first. Ties go to the earlier, on every machine."""
    least = np.partition(values, -most)[-most] if len(values) > most else 0
    places = np.flatnonzero((values >= least) & (values > 0))
    return places[np.argsort(-values[places], kind="stable")[:most]]


def _first(chances: dict[str, float], most: int) -> dict[str, float]:
    return dict(sorted(chances.items(), key=lambda item: -item[1])[:most])
