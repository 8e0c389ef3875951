"""The words that setters pick for people: never offensive, mostly common, and perhaps hard."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from reprieve.equilibria.mix import Mix
from reprieve.game import Goal, referee
from reprieve.game.policy import greedy
from reprieve.system.errors import ReprieveError, argument
from reprieve.system.odds import generator
from reprieve.words import WordList, built_in, load_words, task_at, tasks_for
from reprieve.words.censor import Censor, not_for_school
from reprieve.words.exclusions import is_plural
from reprieve.words.wordlist import SCREENED_FROM, Lengths, choose_lengths

USUAL_LENGTHS = range(4, 10)
_COMMON_PART, _LEAST_COMMON = 12, 1000  # One word in so many is common, but at least so many.
_HARD_PART = 10  # One common word in so many is hard.

_Result = TypeVar("_Result")


def _kept_with_list(
    function: Callable[[WordList, int], _Result],
) -> Callable[[WordList, int], _Result]:
    """Caches a function for as long as its list is in use elsewhere."""
    results = WeakKeyDictionary[WordList, dict[int, _Result]]()

    @wraps(function)
    def cached(words: WordList, number: int) -> _Result:
        known = results.setdefault(words, {})
        if number not in known:
            known[number] = function(words, number)
        return known[number]

    return cached


def nothing_to_deal() -> ReprieveError:
    return ReprieveError(
        f"every word that could be dealt is held back as unfit for children:"
        f" {argument('uncensored')} deals them"
    )


@_kept_with_list
def held_back(words: WordList, length: int) -> frozenset[str]:
    """Those of a length that no setter deals."""
    if not words.is_screened:
        return frozenset()
    unfit = not_for_school() if words.origin.built_in else frozenset()
    listed = words.index(length).words
    return unfit.intersection(listed).union(filter(words.censor.hides, listed))


def dealt_by(mix: Mix, *, uncensored: bool) -> dict[str, int]:
    """The odds of a mixed strategy's setter, less the words that are held back.

    A strategy does not say how long its list was. So its words are taken for the owner's choice
    only if they are few, and the setter has no others.
    """
    task = mix.task
    words = WordList.as_spelled(task.words, None, task.spelling).with_censor(uncensored)
    is_built_in = built_in.has(task.words[0]) and (
        task_at(load_words(), task.goal, task.start).words == task.words
    )
    unfit = not_for_school() if is_built_in and not uncensored else frozenset()
    odds = {w: n for w, n in mix.secrets.items() if w not in unfit and not words.censor.hides(w)}
    if not odds and (is_built_in or len(words) >= SCREENED_FROM):
        odds = {w: 1 for w in task.words if w not in unfit and not words.censor.hides(w)}
        if not odds:
            raise nothing_to_deal()
    return odds or dict(mix.secrets)


def lengths_to_deal(words: WordList, lengths: Lengths) -> list[int]:
    allowed = choose_lengths(words.lengths, lengths, "the list")
    usual = [length for length in allowed if length in USUAL_LENGTHS]
    if usual and lengths is None and words.origin.built_in:
        allowed = usual
    if playable := [length for length in allowed if decent(words, length)]:
        return playable
    if any(held_back(words, length) for length in allowed):
        raise nothing_to_deal()
    raise ReprieveError("no word has a letter to guess")


def length_for(words: WordList, lengths: Lengths, seed: int | None) -> int:
    playable = lengths_to_deal(words, lengths)
    if words.origin.built_in:
        return generator(seed, "length").choice(playable)
    sizes = [len(common(words, length)) for length in playable]  # So each word is as likely.
    return generator(seed, "length").choices(playable, sizes)[0]


@_kept_with_list
def decent(words: WordList, length: int) -> Sequence[str]:
    """Those that may be dealt. A word of digits alone has nothing to guess."""
    unfit, listed = held_back(words, length), words.index(length).words
    return [word for word in listed if word not in unfit and any(map(str.isalpha, word))]


@_kept_with_list
def common(words: WordList, length: int) -> Sequence[str]:
    is_english = words.origin.built_in == "english"
    is_unweighted = words.origin.built_in and not words.weights
    ranking, fit = load_words("everyday") if is_unweighted else words, decent(words, length)
    if weights := ranking.weights:
        least = _weight_at(ranking, max(len(ranking) // _COMMON_PART, _LEAST_COMMON))
        fit = [word for word in fit if weights.get(word, 0) >= least] or fit
    return [word for word in fit if not (is_english and is_plural(word, words))] or fit


@_kept_with_list
def for_a_scale(words: WordList, length: int) -> Sequence[str]:
    """The common words that others are ranked among. A censor makes no difference to them."""
    if not (words.uncensored and words.origin.entries >= SCREENED_FROM):
        return common(words, length)
    unfit = not_for_school() if words.origin.built_in else frozenset()
    hides = Censor(words.censor.language).hides
    return [word for word in common(words, length) if word not in unfit and not hides(word)]


@_kept_with_list
def _weight_at(words: WordList, rank: int) -> int:
    return sorted((words.weights or {}).values(), reverse=True)[min(rank, len(words)) - 1]


@_kept_with_list
def hard(words: WordList, length: int) -> Sequence[str]:
    """By the misses of the greedy player, who plays as people try to, and needs no search."""
    known, misses = common(words, length), {}
    for task in tasks_for(words, Goal("misses"), length):
        policy, secrets = greedy(task.weighted()), task.start.candidates(known)
        for word, end in referee.play(policy, task.start, task.words, secrets):
            misses[word] = len(end.missed)
    least = sorted(misses.values(), reverse=True)[len(misses) // _HARD_PART]
    return [word for word in known if misses[word] >= least]
