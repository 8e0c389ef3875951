"""The words that setters pick for people: mostly common, and perhaps hard.

One's own list is dealt in full. Only a dictionary of English, whose words nobody chose one by one,
has its offensive words held back.
"""

from functools import lru_cache
from itertools import islice

from reprieve.base.errors import ReprieveError
from reprieve.base.odds import generator
from reprieve.game import Goal, referee
from reprieve.game.policy import greedy
from reprieve.game.spelling import MAX_LENGTH
from reprieve.words import BUILT_IN, WordList, load_words, tasks_for
from reprieve.words.exclusions import is_offensive, is_plural
from reprieve.words.wordlist import Lengths, choose_lengths

_USUAL_LENGTHS = range(4, 10)
_COMMON_PART, _LEAST_COMMON = 12, 1000  # One word in so many is common, but at least so many.
_DICTIONARY, _SAMPLE = 5000, 200  # Words: the fewest in one, and those that show its language.
_HARD_PART = 10  # One common word in so many is hard.


def is_built_in(words: WordList) -> bool:
    return words.report.name in BUILT_IN


@lru_cache(maxsize=4)
def is_screened(words: WordList) -> bool:
    """Whether it is a dictionary of English. An offensive word is harmless in other languages."""
    if is_built_in(words) or len(words) < _DICTIONARY:
        return is_built_in(words)
    if words.spelling.language:
        return words.spelling.language == "en"
    english, sample = load_words(), list(islice(words.entries, 0, None, len(words) // _SAMPLE))
    return sum(word in english for word in sample) > len(sample) / 3


def by_likelihood(words: WordList) -> WordList:
    """The list whose weights say how common these words are."""
    return load_words("everyday") if words.report.name == "english" else words


def length_for(words: WordList, lengths: Lengths, seed: int | None) -> int:
    allowed = choose_lengths(words.lengths, lengths, "the list")
    usual = [length for length in allowed if length in _USUAL_LENGTHS]
    if usual and lengths is None and is_built_in(words):
        allowed = usual
    if not (playable := [length for length in allowed if decent(words, length)]):
        raise ReprieveError("the list has no inoffensive word to play with")
    if is_built_in(words):
        return generator(seed, "length").choice(playable)
    sizes = [len(common(words, length)) for length in playable]  # So each word is as likely.
    return generator(seed, "length").choices(playable, sizes)[0]


@lru_cache(maxsize=MAX_LENGTH)
def decent(words: WordList, length: int) -> list[str]:
    """A word of digits alone has nothing to guess."""
    entries = [word for word in words.weighted(length) if any(map(str.isalpha, word))]
    return [word for word in entries if not is_offensive(word)] if is_screened(words) else entries


@lru_cache(maxsize=MAX_LENGTH)
def common(words: WordList, length: int) -> list[str]:
    is_english = words.report.name == "english"
    ranking, fit = by_likelihood(words), decent(words, length)
    if weights := ranking.weights:
        least = _least_common_weight(ranking)
        fit = [word for word in fit if weights.get(word, 0) >= least] or fit
    return [word for word in fit if not (is_english and is_plural(word, words))] or fit


@lru_cache(maxsize=4)
def _least_common_weight(words: WordList) -> int:
    ranked = sorted((words.weights or {}).values(), reverse=True)
    return ranked[min(max(len(ranked) // _COMMON_PART, _LEAST_COMMON), len(ranked)) - 1]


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
