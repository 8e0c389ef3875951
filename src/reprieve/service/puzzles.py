"""A friend's word, scrambled for a link. That hides it from a glance, and is no encryption.

The text is the version `1`, then in URL-safe Base64 four random bytes and the puzzle as JSON,
XORed with the SHAKE-256 of those bytes. It holds all of the game, so any server can play it.
"""

import base64
import hashlib
import json
import secrets
from dataclasses import dataclass, replace

from reprieve.game import Spelling
from reprieve.game.goal import DEFAULT_LIVES
from reprieve.game.notation import MAX_BOARD
from reprieve.guessers.advisor import MAX_CLUE
from reprieve.service import games, quotas
from reprieve.service.request import Request
from reprieve.system.errors import ReprieveError, argument, whole_number
from reprieve.words import WordList

_VERSION = "1"
_SALT_BYTES = 4
_LONGEST = {
    "word": MAX_BOARD,
    "clue": MAX_CLUE,
    "language": quotas.MOST_LANGUAGE,
    "given": quotas.MOST_GIVEN,
}


@dataclass(frozen=True)
class Puzzle:
    word: str
    clue: str | None = None
    language: str | None = None  # By default the list's.
    lives: int = DEFAULT_LIVES
    given: str = ""

    def request(self, usual: Request) -> Request:
        """A list in another language says nothing of the word, and would spell it wrongly."""
        words = usual.word_list
        if self.language not in (None, language_of(words)):
            empty = WordList.as_spelled(spelling=Spelling(self.language))
            words = empty.with_censor(words.uncensored)
        return replace(usual, words=words, lives=self.lives, given=self.given, clue=self.clue)


def to_link(puzzle: Puzzle, usual: Request) -> str:
    """It refuses a puzzle that cannot be played."""
    language = puzzle.language or language_of(usual.word_list)
    word = Spelling(language, usual.spelling.accents).apply(puzzle.word)
    if language == "en" and any(mark.isalpha() and not mark.isascii() for mark in word):
        raise ReprieveError(f"the word is not in English letters: give its {argument('language')}")
    puzzle = replace(puzzle, word=word, language=language)
    games.friends_game(puzzle.request(usual), word)
    fields = {name: value for name, value in vars(puzzle).items() if value is not None}
    text, salt = (
        json.dumps(fields, ensure_ascii=False, separators=(",", ":")),
        secrets.token_bytes(_SALT_BYTES),
    )
    data = salt + _scrambled(text.encode(errors="replace"), salt)
    return _VERSION + base64.urlsafe_b64encode(data).decode().strip("=")


def from_link(text: str) -> Puzzle:
    if not text.startswith(_VERSION):
        raise ReprieveError("that puzzle is damaged, or from a later version of Reprieve")
    try:
        data = base64.urlsafe_b64decode(text.removeprefix(_VERSION) + "==")
        fields = json.loads(_scrambled(data[_SALT_BYTES:], data[:_SALT_BYTES]).decode())
        puzzle = Puzzle(**fields)
        whole_number("lives", puzzle.lives, 1, quotas.MOST_LIVES)
        for name, most in _LONGEST.items():
            if not isinstance(value := fields.get(name) or "", str) or len(value) > most:
                raise ValueError
    except (ValueError, TypeError, RecursionError, ReprieveError):
        raise ReprieveError("that puzzle is damaged: was all of its link copied?") from None
    return puzzle


def _scrambled(data: bytes, salt: bytes) -> bytes:
    pad = hashlib.shake_256(salt).digest(len(data))
    return bytes(one ^ other for one, other in zip(data, pad, strict=True))


def language_of(words: WordList) -> str | None:
    return words.spelling.language or ("en" if words.origin.built_in else None)
