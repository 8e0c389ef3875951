"""How hard words are for an opponent, and how they rank among common words."""

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from reprieve.engine import Job
from reprieve.game import BLANK, Goal, Position, referee
from reprieve.game.spelling import MAX_LENGTH, letters_of
from reprieve.guessers.advisor import advisor_for, for_advice
from reprieve.guessers.casual import Casual
from reprieve.guessers.vocabulary import Vocabulary
from reprieve.play import word_choice
from reprieve.play.matches import Match
from reprieve.play.scores import LEAST_RANKED, HardWord, HardWords, Scale
from reprieve.strategy import Strategy
from reprieve.system import cache_folder
from reprieve.system.errors import ReprieveError, argument, one_of, quoted, whole_number
from reprieve.system.odds import generator
from reprieve.system.version import VERSION
from reprieve.words import Lengths
from reprieve.words.censor import Censor
from reprieve.words.wordlist import choose_lengths, read_lengths

OPPONENTS = ("best", "advisor", "casual")
GAMES = 400  # For each word against `casual`. The mean is then right to about a third of a miss.

_CACHE = "reprieve-scales"
_SCALE_WORDS = {"advisor": 60, "casual": 100}
_SCALE_GAMES = 20
_GAMES_TO_SORT = 6000  # For all the words of a lesson together.
_FIRST_GAMES, _KEPT_PART = 1, 3


class Outcome(NamedTuple):
    misses: float  # With the game played to the end.
    chance: float  # That the word is guessed within the lives.


class Rater:
    """The job's words are the opponent's list. All but `best` can do with a language alone."""

    def __init__(
        self,
        job: Job,
        against: str,
        clue: str | None = None,
        seed: int | None = None,
        saved: Strategy | None = None,
    ) -> None:
        self._job, self._against = job, one_of("the opponent", against, OPPONENTS)
        self._clue, self._saved = clue, saved
        self._seed = whole_number("the seed", 0 if seed is None else seed, 0, 2**64)
        self._vocabulary = Vocabulary(job)
        self.unproved: set[int] = set()  # The lengths whose best strategy was not proved in time.
        if against == "best" and clue is not None:
            raise ReprieveError(
                f"the best strategy takes no clue: give {argument('against')} advisor or casual"
            )
        if against != "best":
            job.goal.require_lives(f"a game against {against}")
            if saved:
                raise ReprieveError(
                    f"a strategy is its own player: leave out {argument('against')}"
                )

    def rate(self, words: Sequence[str]) -> list[HardWord]:
        """The hardest first."""
        for word in words:
            (start := self._job.goal.start(word)).require_playable()
            if BLANK not in start.board:
                raise ReprieveError(f"{quoted(word)} has no letter to guess")
        like = {word: self._length_like(word) for word in words}
        # One strategy serves the words and their scale, so they are played together.
        more = [w for n in set(like.values()) for w in self._common(n)] * (self._against == "best")
        outcomes = self._play([*words, *more], GAMES, self._clue)
        scales = {length: self._scale(length, outcomes) for length in set(like.values())}
        rated = [
            HardWord(word, misses, chance < 0.5, chance, scales[like[word]].percentile(misses))
            for word in like
            for misses, chance in [outcomes[word]]
        ]
        return sorted(rated, key=lambda hard: (-hard.misses, hard.word))

    def hardest(
        self, lengths: Lengths, top: int | None, *, familiar: bool, among: int | None = None
    ) -> HardWords:
        """Of the list, or of a language's familiar words. `among` draws only so many to rank."""
        words, top = self._job.words, whole_number("top", LEAST_RANKED if top is None else top, 1)
        is_usual = lengths is None and (not words or (familiar and words.origin.built_in))
        chosen = read_lengths(word_choice.USUAL_LENGTHS if is_usual else lengths or words.lengths)
        if words:
            chosen = choose_lengths(words.lengths, chosen, "the list")
        pick = self._familiar if familiar or not words else words.weighted
        pool = [w for n in chosen for w in pick(n) if BLANK in self._job.goal.start(w).board]
        if not pool:
            raise ReprieveError("no word of that length is known to everybody")
        if among and len(pool) > among:
            pool = generator(self._seed).sample(pool, among)
        ranked = self._shortlist(pool, top + len(list(filter(self._censor.hides, pool))[:top]))
        rated, found = self.rate(ranked), HardWords()
        found[:], found.hidden = self._censor.shown(rated, top, lambda hard: hard.word)
        return found

    def easiest_first(self, words: Sequence[str]) -> list[str]:
        outcomes = self._play(words, min(max(_GAMES_TO_SORT // len(words), 10), GAMES), None)
        return sorted(words, key=lambda word: outcomes[word].misses)

    @cached_property
    def _censor(self) -> Censor:
        words = self._job.words
        return words.censor if words else Censor(self._vocabulary.language, words.uncensored)

    @cached_property
    def _usual_casual(self) -> Casual:
        return Casual(self._vocabulary)

    def _shortlist(self, words: list[str], count: int) -> list[str]:
        """Against chance, the harder words go on to ever longer rounds."""
        games, totals = _FIRST_GAMES, dict.fromkeys(words, 0.0)
        while len(words) > count:
            for word, outcome in self._play(words, games, self._clue).items():
                totals[word] += games * outcome.misses
            kept = len(words) // _KEPT_PART if self._against == "casual" else 0
            words = sorted(words, key=lambda word: (-totals[word], word))[: max(kept, count)]
            games *= 2
        return words

    def _play(self, words: Sequence[str], games: int, clue: str | None) -> dict[str, Outcome]:
        if self._against == "casual":
            return self._casual(words, games, clue, self._seed)
        job, found = self._job, {}
        if self._against == "advisor":
            policy = advisor_for(for_advice(job).with_time(float("inf")), clue).policy()
            for start, same in _by_start(words, job.goal).items():
                for word, end in referee.play(policy, start, [], same):
                    is_won = job.goal.lives_left(end) > 0 and BLANK not in end.board
                    found[word] = Outcome(job.goal.misses(end), float(is_won))
            return found
        for played in Match(job, saved=self._saved).against_all(None, job.words.only(set(words))):
            found |= {w: Outcome(n, float(w not in played.lost)) for w, n in played.misses.items()}
            self.unproved |= {played.length} if played.proved is False else set()
        if unplayed := [word for word in words if word not in found]:
            raise ReprieveError(f"the strategy has no board for {quoted(unplayed[0])}")
        return found

    def _casual(
        self, words: Sequence[str], games: int, clue: str | None, seed: int
    ) -> dict[str, Outcome]:
        """Each word has draws of its own, so that its figures do not depend on the others."""
        job, found = self._job, {}
        vocabulary = self._vocabulary if clue is None else Vocabulary(job, clue)
        usual = self._usual_casual if clue is None else Casual(vocabulary)
        for done, word in enumerate(words):
            job.report(len(word), stage="play", done=done * games, total=len(words) * games)
            others = "".join(sorted(letters_of(word).difference(vocabulary.letters)))
            player = Casual(vocabulary, others) if others else usual
            policy = player.policy(generator(seed, word, games))
            ends = referee.play(policy, job.goal.start(word), [], [word] * games)
            misses = [job.goal.misses(end) for _, end in ends]
            won = sum(count < job.goal.lives for count in misses)
            found[word] = Outcome(round(sum(misses) / games, 2), won / games)
        return found

    def _common(self, length: int) -> Sequence[str]:
        if words := self._job.words:
            return word_choice.for_a_scale(words, length)
        fit = Censor(self._vocabulary.language).hides
        return [word for word in self._vocabulary.picked(length) if not fit(word)]

    def _familiar(self, length: int) -> Sequence[str]:
        if not (words := self._job.words):
            return self._common(length)
        return self._vocabulary.familiar(word_choice.common(words, length), length)

    def _length_like(self, word: str) -> int:
        """Its own or, as no common word may be as long as a phrase, the nearest that has some."""
        lengths = self._job.words.lengths or range(1, MAX_LENGTH + 1)
        nearest = sorted(lengths, key=lambda length: abs(length - len(word)))
        return next(filter(self._common, nearest), nearest[0])

    def _scale(self, length: int, outcomes: dict[str, Outcome]) -> Scale:
        common, job = self._common(length), self._job
        if self._against == "best":
            return Scale([outcomes[word].misses for word in common])
        sample = generator(0).sample(common, min(len(common), _SCALE_WORDS[self._against]))
        words = job.words.origin.built_in or job.words.sha256
        key = VERSION, self._against, job.goal, job.words.spelling, words, sample
        name = hashlib.sha256(ascii(key).encode()).hexdigest()
        if job.cache and (kept := cache_folder.read(_CACHE, name)):
            return Scale(json.loads(kept))
        is_casual = self._against == "casual"
        played = (
            self._casual(sample, _SCALE_GAMES, None, 0)
            if is_casual
            else self._play(sample, 1, None)
        )
        misses = [outcome.misses for outcome in played.values()]
        if job.cache:
            cache_folder.write(_CACHE, name, json.dumps(misses).encode())
        return Scale(misses)


def _by_start(words: Sequence[str], goal: Goal) -> dict[Position, list[str]]:
    found: dict[Position, list[str]] = {}
    for word in dict.fromkeys(words):
        found.setdefault(goal.start(word), []).append(word)
    return found
