"""The chances that the advisor states: the search's, corrected by how real games went."""

import math
from typing import NamedTuple

from reprieve.game import BLANK, Position
from reprieve.guessers.advisor.belief import WORD, Belief
from reprieve.guessers.advisor.fitted import FITTED, logistic
from reprieve.guessers.advisor.look_ahead import WORTH_OF_A_HIT, Outlook

_SUREST = 1e-4


class Turn(NamedTuple):
    """All that the chances of a position are worked out from."""

    position: Position
    lives: int
    belief: Belief
    hits: dict[str, float]  # Of the letters that are left, the likeliest first.
    outlook: Outlook
    has_clue: bool

    def worth(self, letter: str) -> float:
        """Rounded, so that the last bits of a sum, which may differ by machine, decide nothing."""
        return round(self.outlook.after[letter] + WORTH_OF_A_HIT * self.hits[letter], 9)

    def facts(self, chance: float, lives: int) -> dict[str, float]:
        """`chance` is the search's, with so many lives."""
        board, searched = self.position.board, self.outlook.searched
        odds, blanks = _log_odds(chance), board.count(BLANK)
        is_phrase, share = len(WORD.findall(board)) > 1, blanks / len(board)
        return {
            "log odds": odds,
            "log odds if searched": odds * searched,
            "log odds if blank": odds * share,
            "log lives": math.log(lives),
            "log blanks": math.log(blanks),
            "log length": math.log(len(board)),
            "share of blanks": share,
            "blank length": share * math.log(len(board)),
            "searched": searched,
            "unlisted": self.belief.unlisted,
            "log unlisted": math.log(max(self.belief.unlisted, _SUREST)),
            "likeliest": next(iter(self.belief.likeliest.values()), 0),
            "phrase": is_phrase,
            "blank phrase": is_phrase * share,
            "clue": self.has_clue,
            "blank with a clue": self.has_clue * share,
        }

    def chances(self, best: str) -> dict[str, float]:
        """Each letter lies between the best and a sure miss, as its worth does."""
        most = self._corrected(self.outlook.after[best], self.lives)
        least = min(most, self._corrected(self.outlook.after_a_miss, self.lives - 1))
        gain = max(self.worth(best) - self.outlook.after_a_miss, 1e-9)
        shares = {one: (self.worth(one) - self.outlook.after_a_miss) / gain for one in self.hits}
        found = {one: least + (most - least) * min(max(shares[one], 0), 1) for one in shares}
        if self.lives == 1 and not self.position.partial:  # Only a hit can win.
            return {
                one: min(chance, self.hits[one], self.hits[best]) for one, chance in found.items()
            }
        return found

    def _corrected(self, chance: float, lives: int) -> float:
        if chance <= 0 or not lives:
            return 0.0
        return float(logistic(self.facts(chance, lives), FITTED["calibration"]))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _SUREST), 1 - _SUREST)
    return math.log(chance / (1 - chance))
