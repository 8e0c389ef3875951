"""`guess`: the interface of MATLAB Cody problem 1184, one letter for the words still possible."""

import threading
import unicodedata
from collections import Counter, OrderedDict
from collections.abc import Iterable

from reprieve.engine import Engine, Outcome
from reprieve.errors import ReprieveError, quoted
from reprieve.limits import Limits, read_seconds
from reprieve.rules import BLANK, Goal, Position
from reprieve.task import Task
from reprieve.words.spelling import MAX_LENGTH, are_letters, fold_case

DEFAULT_SECONDS = 5.0
_GOAL = Goal("misses")
_QUICK_WORDS = 8  # So few are solved as quickly as they are looked up.
_SEARCH_TIME = 0.9  # The rest of the limit is for the look-ahead, should no proof come.


class _Answers:
    """The letters found so far, forgetting the least recently used."""

    MOST_CHARACTERS = 20_000_000

    def __init__(self) -> None:
        self._letters: OrderedDict[str, str] = OrderedDict()
        self._characters = 0
        self._lock = threading.Lock()

    def get(self, key: str) -> str | None:
        with self._lock:
            if key in self._letters:
                self._letters.move_to_end(key)
            return self._letters.get(key)

    def put(self, key: str, letter: str) -> None:
        with self._lock:
            self._characters += 0 if key in self._letters else len(key)
            self._letters[key] = letter
            while self._characters > self.MOST_CHARACTERS:
                self._characters -= len(self._letters.popitem(last=False)[0])


_answers = _Answers()


def guess(words: Iterable[str], *, time_limit: float | None = DEFAULT_SECONDS) -> str:
    """The letter that makes the fewest misses on average, in the words' own case.

    `words` are those still possible, with every guessed letter deleted from them. A word given
    twice is twice as likely. If no proof comes within `time_limit` seconds, it is the letter that
    is best when greedy play follows, so whole games are still no worse than greedy ones.
    """
    seconds = read_seconds(time_limit)
    given = _checked(words)
    folded = list(map(fold_case, given))
    letter = _best_letter(sorted(folded), seconds)
    return "".join(given)["".join(folded).index(letter)]


def _checked(words: object) -> list[str]:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise ReprieveError(f"guess takes a list of words, not {quoted(words)}")
    given = []
    for word in words:
        if not isinstance(word, str):
            raise ReprieveError(f"a word must be text, not {quoted(word)}")
        given.append(unicodedata.normalize("NFC", word.strip()))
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


def _key(words: list[str], seconds: float) -> str:
    """It has the time limit, so that a patient call does not change a hurried one's answer."""
    return f"{' '.join(words)} {seconds}"


def _best_letter(words: list[str], seconds: float) -> str:
    key = _key(words, seconds)
    if letter := _answers.get(key):
        return letter
    limits = Limits.starting_now(time_limit=seconds)
    counts = Counter(words)
    task = Task(_GOAL, Position(BLANK * len(words[0])), list(counts), list(counts.values()))
    engine = Engine(task, limits)
    outcome = engine.solve(_SEARCH_TIME * limits.seconds_left())
    if outcome.canonical:
        _remember_strategy(task, outcome, counts, seconds)
        return outcome.first(task)
    # The unfinished strategy may be better, but later calls could not be held to it.
    letter = min(engine.alphabet, key=lambda first: engine.solve(0, first).cost)
    _answers.put(key, letter)
    return letter


def _remember_strategy(task: Task, outcome: Outcome, counts: Counter[str], seconds: float) -> None:
    """A fresh search of a later position would give the same letter, so this is never seen."""
    for position, words, letters in outcome.branches(task):
        if len(words) > _QUICK_WORDS:
            guessed = dict.fromkeys(map(ord, position.board))
            left = [word.translate(guessed) for word in words for _ in range(counts[word])]
            _answers.put(_key(sorted(left), seconds), letters)
