"""How hard a word is, and which words are hardest."""

from collections.abc import Iterable
from dataclasses import dataclass

from reprieve.equilibria import MixedStrategy
from reprieve.game import Spelling
from reprieve.game.guesses import read_secret
from reprieve.guessers.advisor import has_advice, no_words
from reprieve.play.difficulty import OPPONENTS, Rater
from reprieve.play.matches import Match
from reprieve.play.scores import LEAST_RANKED, HardWord, HardWords, Ranking
from reprieve.service.matches import job_that_fits
from reprieve.service.puzzles import language_of
from reprieve.service.request import Request
from reprieve.strategy import Strategy
from reprieve.system.errors import ReprieveError, argument, several, whole_number
from reprieve.words import Reader

__all__ = ["LEAST_RANKED", "OPPONENTS", "HardWord", "HardWords"]

_OFFERED, _OFFERED_AMONG = 5, 250  # A sample is quicker than all, and gives other words each time.


def hardest(
    request: Request,
    secrets: str | Iterable[str] | None,
    against: str | None,
    top: int | None,
    familiar: bool,
) -> HardWords:
    if isinstance(request.strategy, MixedStrategy):
        raise ReprieveError("the hardest words of a mixed strategy are its setter's `secrets`")
    request.load_strategy(lambda one: one if isinstance(one, Strategy) else Strategy.load(one))
    if secrets is not None and (familiar or request.length is not None):
        raise ReprieveError(f"{argument('familiar')} and {argument('length')} are for a whole list")
    is_foreign = Spelling(request.language).language not in (None, "en")
    has_no_list = is_foreign and request.words is None and request.strategy is None
    if has_no_list and (secrets is not None or familiar or against not in (None, "best")):
        if against == "best":
            raise ReprieveError(f"the best strategy is for a list: give {argument('words')}")
        request.default_words = None
    job, typed = job_that_fits(request), () if secrets is None else several(secrets)
    words = list(dict.fromkeys(read_secret(one, request.spelling) for one in typed))
    against = against or _usual_opponent(request, words, familiar)
    rater = Rater(job, against, request.clue, request.seed, request.saved)
    if secrets is not None:
        found = HardWords(rater.rate(words)[: top if top is None else whole_number("top", top, 1)])
    elif familiar or against != "best":
        found = rater.hardest(request.length, top, familiar=familiar)
    else:
        ranking = Ranking(top, job.words)
        for games in Match(job, saved=request.saved).against_all(request.length):
            ranking.add(games)
            rater.unproved |= {games.length} if games.proved is False else set()
        found = ranking.hardest()
    found.against, found.unproved = against, sorted(rater.unproved)
    return found


def _usual_opponent(request: Request, secrets: list[str], familiar: bool) -> str:
    """The best strategy for a list knows nothing of clues, nor of other words."""
    words = request.word_list
    if request.saved or not request.goal.has_lives:
        return "best"
    if familiar:
        return "casual"
    unlisted = [word for word in secrets if word not in words]
    can_advise = all(has_advice(word, words.spelling.language) for word in unlisted)
    return "advisor" if request.clue is not None or (unlisted and can_advise) else "best"


@dataclass(frozen=True)
class Rated:
    words: list[HardWord]


def for_a_friend(request: Request, word: str | None, language: str | None) -> Rated:
    """Against `casual`: the word or, without one, a few that are hard and fair."""
    job = request.job
    if language not in (None, language_of(job.words)):
        job = job.replace(words=no_words(Reader(spelling=Spelling(language))))
    rater = Rater(job, "casual", request.clue, request.seed)
    if word is not None:
        return Rated(rater.rate([read_secret(word, job.words.spelling)]))
    return Rated(rater.hardest(request.length, _OFFERED, familiar=True, among=_OFFERED_AMONG))
