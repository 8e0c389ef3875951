"""Games one after another: each word once, shuffled, and then the lost ones once more."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from reprieve.game import BLANK, Goal
from reprieve.play import word_choice
from reprieve.play.setters import Setter, clue_censor
from reprieve.system.errors import ReprieveError, one_of
from reprieve.system.odds import generator
from reprieve.words import Lengths, WordList, task_at

_POOLS = {"fair": word_choice.common, "hard": word_choice.hard}


class History(NamedTuple):
    """What has been dealt from a list. It still holds when the length or the setter changes."""

    seen: Sequence[str] = ()  # The latest last.
    again: Sequence[str] = ()  # Those that were not won, and have yet to come back.

    def after(self, word: str, *, won: bool) -> "History":
        comes_back = not won and word not in self.seen
        seen, again = ([other for other in some if other != word] for some in self)
        return History([*seen, word], again + [word] * comes_back)


class Dealer:
    def __init__(
        self, words: WordList, setter: str, lengths: Lengths, goal: Goal, seed: int | None
    ) -> None:
        self._pool = _POOLS[one_of("the setter of several rounds", setter, _POOLS)]
        self._words, self._goal = words, goal
        self._lengths = word_choice.lengths_to_deal(words, lengths)
        self._source = generator(seed, "rounds")

    def games(self, rounds: int | None) -> Iterator[Setter]:
        """Each must be played before the next is taken. With None it goes through the list once."""
        history = History()
        for _ in count() if rounds is None else range(rounds):
            word = self._next(history)
            if word is None and rounds is None and history.seen:
                return
            if word is None:
                history, word = self._reshuffled(history)
            yield (game := self._game(word))
            history = history.after(word, won=game.won)

    def deal(self, history: History) -> tuple[History, Setter]:
        """The next game, and the history that it follows. At the list's end it starts again."""
        if (word := self._next(history)) is None:
            history, word = self._reshuffled(history)
        return history, self._game(word)

    def _next(self, history: History) -> str | None:
        return self._draw(set(history.seen)) or next(filter(self._deals, history.again), None)

    def _reshuffled(self, history: History) -> tuple[History, str]:
        word = self._draw(set(history.seen[-1:])) or self._draw(())  # Never twice in a row.
        if word is None:
            raise ReprieveError("the given letters spell every word")
        return history._replace(seen=[one for one in history.seen if not self._deals(one)]), word

    def _deals(self, word: str) -> bool:
        is_listed = len(word) in self._lengths and word in self._pool(self._words, len(word))
        return is_listed and self._has_blanks(word)

    def _has_blanks(self, word: str) -> bool:
        return not self._goal.given or BLANK in self._goal.start(word).board

    def _draw(self, seen: Collection[str]) -> str | None:
        """The length comes first, as the hard words of every length would take long to find."""
        words, odds, dealt = self._words, dict.fromkeys(self._lengths, 1), Counter(map(len, seen))
        if not words.origin.built_in:  # So each word is as likely.
            odds = {n: max(len(word_choice.common(words, n)) - dealt[n], 1) for n in odds}
        while odds:
            (length,) = self._source.choices(list(odds), list(odds.values()))
            pool = self._pool(words, length)
            if fresh := [word for word in pool if word not in seen and self._has_blanks(word)]:
                return self._source.choice(fresh)
            del odds[length]
        return None

    def _game(self, word: str) -> Setter:
        words, goal = self._words, self._goal
        task = task_at(words, goal, goal.start(word))
        return Setter(task, word, words.clue(word), words.category(word), clue_censor(words))
