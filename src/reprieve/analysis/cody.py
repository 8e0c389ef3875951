"""`guess`: the interface of MATLAB Cody problem 1184, one letter for the words still possible."""

import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable

from cachetools import LRUCache

from reprieve.engine import HINT_SECONDS, Job
from reprieve.game import BLANK, Goal, Position, Task
from reprieve.game.spelling import MAX_LENGTH, are_letters, fold_case
from reprieve.system.errors import ReprieveError, quoted
from reprieve.system.limits import Limits, read_seconds
from reprieve.words.collect import checked

_QUICK_WORDS = 8  # So few are solved as quickly as they are looked up.
_SEARCH_TIME = 0.9  # The rest of the limit is for the look-ahead, should no proof come.

# The letters found so far, each with the size of its key, for at most so many characters in all.
_answers = LRUCache[str, tuple[str, int]](20_000_000, getsizeof=lambda answer: answer[1])
_answers_lock = threading.Lock()


def guess(words: Iterable[str], *, time_limit: float | None = HINT_SECONDS) -> str:
    """The letter that makes the fewest misses on average, in the words' own case.

    `words` are those still possible, with every guessed letter deleted from them. A word given
    twice is twice as likely. If no proof comes within `time_limit` seconds, it is the letter that
    is best when greedy play follows, so whole games are still no worse than greedy ones.
    """
    seconds, given = read_seconds(time_limit), _checked(words)
    folded = list(map(fold_case, given))
    letter = _best_letter(sorted(folded), seconds)
    return "".join(given)["".join(folded).index(letter)]


def _checked(words: object) -> list[str]:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise ReprieveError(f"guess takes a list of words, not {quoted(words)}")
    given = [unicodedata.normalize("NFC", word.strip()) for word in checked(words, None)[0]]
    if not given:
        raise ReprieveError("there are no words to guess from")
    if not any(given):
        raise ReprieveError("the game is over: no letter is left to guess")
    for word in given:
        if len(word) != len(given[0]):
            raise ReprieveError(
                f"{quoted(given[0])} and {quoted(word)} differ in length, and the setter shows it"
            )
        if not are_letters(word):
            raise ReprieveError(f"{quoted(word)} has a character that is not a letter")
    if len(given[0]) > MAX_LENGTH:
        raise ReprieveError(f"too many letters: a word may have at most {MAX_LENGTH}")
    return given


def _best_letter(words: list[str], seconds: float) -> str:
    with _answers_lock:
        if known := _answers.get(_key(words, seconds)):
            return known[0]
    limits = Limits(time_limit=seconds).started()  # Only now: it takes longer than a look-up.
    job, counts = Job(goal=Goal("misses"), limits=limits, cache=False), Counter(words)
    task = Task(job.goal, Position(BLANK * len(words[0])), list(counts), list(counts.values()))
    outcome = job.part(_SEARCH_TIME).search(task).outcome
    if not outcome.canonical:
        # The unfinished strategy may be better, but later calls could not be held to it.
        openings = job.within(0).search_letters(task)
        letter = min(sorted(openings), key=lambda first: openings[first].cost)
        _remember(_key(words, seconds), letter)
        return letter
    # A fresh search of a later position would give the same letter, so this is never seen.
    for position, candidates, letter in outcome.branches(task):
        if len(candidates) > _QUICK_WORDS:
            guessed = dict.fromkeys(map(ord, position.board))
            left = [word.translate(guessed) for word in candidates for _ in range(counts[word])]
            _remember(_key(sorted(left), seconds), letter)
    return outcome.first(task)


def _key(words: list[str], seconds: float) -> str:
    """It has the time limit, so that a patient call does not change a hurried one's answer."""
    return f"{' '.join(words)} {seconds}"


def _remember(key: str, letter: str) -> None:
    with _answers_lock:
        if len(key) <= _answers.maxsize:
            _answers[key] = letter, len(key)
