"""Each letter's chance to win: searched on the likeliest secrets, and estimated on the rest."""

import math
from typing import Any, NamedTuple

from reprieve.engine import Job
from reprieve.game import BLANK, Position, Task
from reprieve.game.spelling import MAX_LENGTH
from reprieve.guessers.advisor.belief import Belief
from reprieve.guessers.advisor.fitted import FITTED, logistic

SEARCHED_LETTERS = 5
# A letter that is likelier to hit is safer if the belief is wrong, so a gain in the chance to win
# must be at least this share of the chance to hit that it gives up.
WORTH_OF_A_HIT = 0.04
_WEIGHT_SCALE = 100_000
_SURE_MISS = "?"  # Guessing it shows what a life is worth.
# By lives left, each of which makes the search harder.
_MOST_SECRETS = (0, 600, 600, 400, 250, 150, 100)


class Outlook(NamedTuple):
    """Chances to win as the search sees them. It knows too much, and they are not yet corrected."""

    after: dict[str, float]  # By letter.
    after_a_miss: float  # That tells nothing.
    searched: float  # The share of the belief that the search played on.


def most_secrets(lives: int) -> int:
    return _MOST_SECRETS[lives] if lives < len(_MOST_SECRETS) else 40


def task_of(job: Job, position: Position, belief: Belief) -> Task:
    """The likeliest secrets, as the search takes them."""
    searchable = belief.likeliest if position.board.count(BLANK) <= MAX_LENGTH else {}
    slash = "/" if "/" in position.board else " "
    weights = {
        secret.replace("/", slash): weight
        for secret, chance in searchable.items()
        if (weight := round(chance * _WEIGHT_SCALE))
    }
    words = sorted(weights)
    return Task(job.goal, position, words, [weights[word] for word in words])


def outlook(job: Job, position: Position, belief: Belief, hits: dict[str, float]) -> Outlook:
    """`hits` has the letters not yet guessed, the likeliest to hit first."""
    task, free = task_of(job, position, belief), position.partial
    weights = task.weighted()
    letters = "".join([one for one in hits if one not in free][:SEARCHED_LETTERS])
    openings = job.search_letters(task, letters + _SURE_MISS) if weights else {}
    letters += "".join(one for one in hits if one in free)
    rest = max(1 - task.weight / _WEIGHT_SCALE, 1e-9)
    rest_hits = {
        letter: (hits[letter] - sum(n for w, n in weights.items() if letter in w) / _WEIGHT_SCALE)
        for letter in letters
    }
    after_hit, after_miss = _rest_chances(position, job.goal.lives_left(position))
    found = {}
    for letter in letters + _SURE_MISS:
        hit = min(max(rest_hits.get(letter, 0), 0), rest)
        searched = (task.weight - openings[letter].cost) / _WEIGHT_SCALE if weights else 0
        found[letter] = searched + hit * after_hit + (rest - hit) * after_miss
    # A letter that was not searched lies between a sure miss and the best, by its chance to hit.
    least, most = found.pop(_SURE_MISS), max(found.values())
    likeliest = hits[letters[0]] or 1
    after = {
        letter: found.get(letter, least + (most - least) * hit / likeliest)
        for letter, hit in hits.items()
    }
    return Outlook(after, least, 1 - rest)


def rest_facts(lives: int, blanks: int, length: int) -> dict[str, Any]:
    return {
        "log lives": math.log(lives),
        "log blanks": math.log(blanks),
        "log length": math.log(length),
        "share of blanks": blanks / length,
    }


def _rest_chances(position: Position, lives: int) -> tuple[float, float]:
    """To win after a hit and after a miss, if the secret is not among those searched."""
    blanks, length = position.board.count(BLANK), len(position.board)

    def chance(lives: int, blanks: int) -> float:
        if not (lives and blanks):
            return float(bool(lives))
        return float(logistic(rest_facts(lives, blanks, length), FITTED["rest"]))

    return max(chance(lives, blanks - 1), chance(lives, blanks)), chance(lives - 1, blanks)
