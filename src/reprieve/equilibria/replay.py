"""Each word's chance under a mixed strategy, by following every line. It uses no native code.

A set of candidates is a bit mask over the words that fit its board.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from reprieve.equilibria.mix import Spot
from reprieve.game import BLANK, Position, Task
from reprieve.system.errors import ReprieveError
from reprieve.system.odds import Odds

# Chances are whole numbers of 1/_CERTAIN, rounded against the guesser. With so many small factors
# simple fractions need no rounding at all, and otherwise it is below 1e-30 in all.
_CERTAIN: int = 720720**8


class _Board:
    """The words that fit a board, whatever has been missed."""

    def __init__(self, board: str, words: Sequence[str]) -> None:
        self.board, self.words, self.blanks = board, words, board.count(BLANK)
        self._hits: dict[str, list[tuple[str, int, list[str]]]] = {}
        backward = words[::-1]
        self.holders = {
            letter: int("".join(["1" if letter in word else "0" for word in backward]), 2)
            for letter in sorted(set("".join(words)).difference(board))
        }

    def hits(self, letter: str) -> list[tuple[str, int, list[str]]]:
        """Each board that a hit leads to, with its words as a mask and as a list."""
        if letter not in self._hits:
            numbers = {word: n for n, word in enumerate(self.words) if letter in word}
            groups = Position(self.board).answers(letter, list(numbers))
            self._hits[letter] = [
                (after.board, sum(1 << numbers[word] for word in words), words)
                for after, words in groups.items()
            ]
        return self._hits[letter]

    def without(self, missed: str) -> int:
        words = (1 << len(self.words)) - 1
        for letter in missed:
            words &= ~self.holders.get(letter, 0)
        return words


class _Replay:
    def __init__(self, task: Task, moves: Mapping[Spot, Odds]) -> None:
        self.unused = dict(moves)
        self.losses = dict.fromkeys(task.words, 0)
        start = _Board(task.start.board, task.words)
        self._boards = {start.board: start}
        # By lives and blanks: the flow to each set, and the letters missed on one way there.
        self._waiting: defaultdict[tuple[int, int], dict[tuple[_Board, int], tuple[int, str]]]
        self._waiting = defaultdict(dict)
        self._arrive(start, start.without(""), task.goal.lives_left(task.start), _CERTAIN, "")

    def run(self) -> None:
        # Every guess takes a life or a blank, so in this order no flow comes late.
        while self._waiting:
            lives, blanks = max(self._waiting)
            for (board, words), (flow, missed) in self._waiting.pop((lives, blanks)).items():
                self._leave(board, words, lives, flow, missed)

    def _arrive(self, board: _Board, words: int, lives: int, flow: int, missed: str) -> None:
        # With no more words than lives, guesses from among their letters cannot lose.
        if words.bit_count() > lives:
            level, key = self._waiting[lives, board.blanks], (board, words)
            level[key] = (flow + level[key][0] if key in level else flow), missed

    def _leave(self, board: _Board, words: int, lives: int, flow: int, missed: str) -> None:
        holders = board.holders
        possible = "".join([letter for letter, held in holders.items() if held & words])
        odds = self.unused.pop(Spot(board.board, possible, lives), None)
        if odds is None:
            odds = {max(possible, key=lambda letter: (holders[letter] & words).bit_count()): 1}
        total, at_stake = sum(odds.values()), 0
        for letter, share in odds.items():
            part = -(-flow * share // total)
            if lives > 1:
                self._arrive(board, words & ~holders[letter], lives - 1, part, missed + letter)
            else:  # Few words hold the letter, so it is quicker to charge all and refund those.
                at_stake += part
                self._charge(board, words & holders[letter], -part)
            for shown, group, members in board.hits(letter):
                if (group & words).bit_count() > lives:
                    if shown not in self._boards:
                        self._boards[shown] = _Board(shown, members)
                    after = self._boards[shown]
                    self._arrive(after, after.without(missed), lives, part, missed)
        if at_stake:
            self._charge(board, words, at_stake)

    def _charge(self, board: _Board, words: int, flow: int) -> None:
        losses, names = self.losses, board.words
        while words:
            number = words.bit_length() - 1
            losses[names[number]] += flow
            words ^= 1 << number


def worst_chance(task: Task, moves: Mapping[Spot, Odds]) -> Fraction:
    """The least chance to win, over all the words. Raises if a move is never needed."""
    replay = _Replay(task, moves)
    replay.run()
    if replay.unused:
        raise ReprieveError(f"no word needs the move at {next(iter(replay.unused))}")
    return max(Fraction(0), 1 - Fraction(max(replay.losses.values()), _CERTAIN))
