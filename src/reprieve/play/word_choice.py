"""The words that setters pick for people: never offensive, mostly common, and perhaps hard."""

from functools import lru_cache

from reprieve.base.errors import ReprieveError
from reprieve.base.odds import generator
from reprieve.game import Goal, referee
from reprieve.game.policy import greedy
from reprieve.words import WordList, load_words, tasks_for
from reprieve.words.exclusions import is_offensive, is_plural
from reprieve.words.wordlist import Lengths, choose_lengths

_USUAL_LENGTHS = range(4, 10)
_COMMON_PART, _LEAST_COMMON = 12, 1000  # One word in so many is common, but at least so many.
_HARD_PART = 10  # One common word in so many is hard.


def length_for(words: WordList, lengths: Lengths, seed: int | None) -> int:
    allowed = choose_lengths(words.lengths, lengths, "the list")
    usual = [length for length in allowed if length in _USUAL_LENGTHS and lengths is None]
    if not (playable := [length for length in usual or allowed if decent(words, length)]):
        raise ReprieveError("the list has no inoffensive word to play with")
    return generator(seed, "length").choice(playable)


@lru_cache(maxsize=16)
def decent(words: WordList, length: int) -> list[str]:
    """A word of digits alone has nothing to guess."""
    entries = words.weighted(length)
    return [word for word in entries if any(map(str.isalpha, word)) and not is_offensive(word)]


@lru_cache(maxsize=16)
def common(words: WordList, length: int) -> list[str]:
    """By the list's weights, or for `english` by those of `everyday`."""
    is_english = words.report.name == "english"
    weights = (load_words("everyday") if is_english else words).weights
    fit = decent(words, length)
    if weights:
        ranked = sorted(weights.values(), reverse=True)
        least = ranked[min(max(len(ranked) // _COMMON_PART, _LEAST_COMMON), len(ranked)) - 1]
        fit = [word for word in fit if weights.get(word, 0) >= least] or fit
    return [word for word in fit if not (is_english and is_plural(word, words))] or fit


@lru_cache(maxsize=16)
def hard(words: WordList, length: int) -> list[str]:
    """By the misses of the greedy player, who plays as people try to, and needs no search."""
    known, misses = common(words, length), {}
    for task in tasks_for(words, Goal("misses"), length):
        policy, secrets = greedy(task.weighted()), task.start.candidates(known)
        for word, end in referee.play(policy, task.start, task.words, secrets):
            misses[word] = len(end.missed)
    least = sorted(misses.values(), reverse=True)[len(misses) // _HARD_PART]
    return [word for word in known if misses[word] >= least]
