"""A friend's word, sealed for a link. That hides it from a glance, and is no encryption.

The text is the version `1`, then in URL-safe Base64 four random bytes and the puzzle as JSON,
XORed with the SHAKE-256 of those bytes. It holds all of the game, so any server can play it.
"""

import base64
import hashlib
import secrets

from pydantic import Field

from reprieve.engine import Solver
from reprieve.game import Goal, Spelling
from reprieve.game.goal import DEFAULT_LIVES
from reprieve.game.notation import MAX_BOARD
from reprieve.guessers.advisor import MAX_CLUE
from reprieve.play.setters import Setter, friends_game
from reprieve.server import quotas
from reprieve.server.bodies import Body
from reprieve.system.errors import ReprieveError, argument
from reprieve.words import WordList

_VERSION = "1"
_SALT_BYTES = 4


class Puzzle(Body):
    word: str = Field(max_length=MAX_BOARD)
    clue: str | None = Field(None, max_length=MAX_CLUE)
    language: str | None = Field(None, max_length=20, description="By default the list's.")
    lives: int = Field(DEFAULT_LIVES, ge=1, le=quotas.MOST_LIVES)
    given: str = Field("", max_length=quotas.MOST_GIVEN)

    def solver(self, usual: Solver) -> Solver:
        """A list in another language says nothing of the word, and would spell it wrongly."""
        words = usual.words
        if self.language not in (None, _language_of(words)):
            words = WordList([], spelling=Spelling(self.language)).with_censor(words.uncensored)
        return usual.but(
            words=words, goal=Goal("wins", self.lives).giving(self.given, words.spelling)
        )

    def game(self, usual: Solver) -> Setter:
        return friends_game(self.solver(usual), self.word, self.clue)


def seal(puzzle: Puzzle, usual: Solver) -> str:
    """It refuses a puzzle that cannot be played."""
    language = puzzle.language or _language_of(usual.words)
    word = Spelling(language, usual.words.spelling.accents).apply(puzzle.word)
    if language == "en" and any(mark.isalpha() and not mark.isascii() for mark in word):
        raise ReprieveError(f"the word is not in English letters: give its {argument('language')}")
    settled = puzzle.model_copy(update={"word": word, "language": language})
    settled.game(usual)
    salt = secrets.token_bytes(_SALT_BYTES)
    text = settled.model_dump_json(include=set(Puzzle.model_fields), exclude_none=True)
    return _VERSION + base64.urlsafe_b64encode(salt + _mixed(text.encode(), salt)).decode().strip(
        "="
    )


def unseal(text: str) -> Puzzle:
    if not text.startswith(_VERSION):
        raise ReprieveError("that puzzle is damaged, or from a later version of Reprieve")
    try:
        data = base64.urlsafe_b64decode(text.removeprefix(_VERSION) + "==")
        return Puzzle.model_validate_json(_mixed(data[_SALT_BYTES:], data[:_SALT_BYTES]))
    except ValueError:
        raise ReprieveError("that puzzle is damaged: was all of its link copied?") from None


def _mixed(data: bytes, salt: bytes) -> bytes:
    pad = hashlib.shake_256(salt).digest(len(data))
    return bytes(one ^ other for one, other in zip(data, pad, strict=True))


def _language_of(words: WordList) -> str | None:
    return words.spelling.language or ("en" if words.origin.built_in else None)
