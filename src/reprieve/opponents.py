"""The setters that people play against: fair, hard and cheating. None picks an offensive word."""

from functools import lru_cache

from reprieve import players, referee
from reprieve.chance import generator
from reprieve.errors import ReprieveError, one_of
from reprieve.limits import Limits
from reprieve.rules import Goal
from reprieve.setters import CheatingSetter, RandomSetter, Setter
from reprieve.task import Lengths, tasks_for
from reprieve.words import WordList, load_words
from reprieve.words.exclusions import is_offensive, is_plural
from reprieve.words.wordlist import choose_lengths

KINDS = ("fair", "hard", "cheating")
CHEATING_SECONDS = 1.0
_USUAL_LENGTHS = range(4, 10)
_COMMON_PART, _LEAST_COMMON = 12, 1000  # One word in so many is common, but at least so many.
_HARD_PART = 10  # One common word in so many is hard.


def new_game(
    words: WordList, kind: str, lengths: Lengths, lives: int, seed: int | None, limits: Limits
) -> Setter:
    one_of("the setter", kind, KINDS)
    allowed = choose_lengths(words.lengths, lengths, "the list")
    usual = [length for length in allowed if length in _USUAL_LENGTHS and lengths is None]
    if not (playable := [length for length in usual or allowed if _decent(words, length)]):
        raise ReprieveError("the list has no inoffensive word to play with")
    length = generator(seed, "length").choice(playable)
    if kind == "cheating":
        return CheatingSetter(
            words._only(_decent(words, length)),
            lives=lives,
            seed=seed,
            threads=limits.threads,
            time_limit=CHEATING_SECONDS,
            memory=limits.memory,
        )
    chosen = _common(words, length) if kind == "fair" else _hard(words, length)
    return RandomSetter(words._only(chosen), lives=lives, seed=seed)


@lru_cache(maxsize=16)
def _decent(words: WordList, length: int) -> list[str]:
    """A word of digits alone has nothing to guess."""
    entries = words._of_length(length)
    return [word for word in entries if any(map(str.isalpha, word)) and not is_offensive(word)]


@lru_cache(maxsize=16)
def _common(words: WordList, length: int) -> list[str]:
    """By the list's weights, or for `english` by those of `everyday`."""
    is_english = words._report.name == "english"
    weights = (load_words("everyday") if is_english else words)._weights
    decent = _decent(words, length)
    if weights:
        ranked = sorted(weights.values(), reverse=True)
        least = ranked[min(max(len(ranked) // _COMMON_PART, _LEAST_COMMON), len(ranked)) - 1]
        decent = [word for word in decent if weights.get(word, 0) >= least] or decent
    return [word for word in decent if not (is_english and is_plural(word, words))] or decent


@lru_cache(maxsize=16)
def _hard(words: WordList, length: int) -> list[str]:
    """By the misses of the greedy player, who plays as people try to, and needs no search."""
    common, misses = _common(words, length), {}
    for task in tasks_for(words, Goal("misses"), length):
        greedy, secrets = players.greedy(task.weighted()), task.start.candidates(common)
        for word, end in referee.play(greedy, task.start, task.words, secrets):
            misses[word] = len(end.missed)
    least = sorted(misses.values(), reverse=True)[len(misses) // _HARD_PART]
    return [word for word in common if misses[word] >= least]
