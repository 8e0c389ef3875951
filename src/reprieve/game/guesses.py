"""Guesses as people and bots write them. A guess is one letter, or else a whole word."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import combinations

from reprieve.game.notation import MAX_BOARD, as_text, read_sequence
from reprieve.game.rules import Position, blank_board
from reprieve.game.spelling import SHOWN, Spelling, are_letters
from reprieve.system.errors import ReprieveError, argument, quoted, several

Tried = str | Iterable[str] | None

_WITHOUT_SHOWN = dict.fromkeys(map(ord, SHOWN))
_UMLAUTS = {"a": "ä", "o": "ö", "u": "ü", "s": "ß"}
_MOST_PAIRS = 8


def read_secret(word: object, spelling: Spelling) -> str:
    return _word("the word", word, spelling)


def read_guess(guess: object, board: str, spelling: Spelling, *known: Container[str]) -> str:
    """A word with as many letters as the board gets the board's spaces and punctuation.

    `kaese` and `strasse` are *käse* and *straße* in German, or if those are `known` words.
    """
    word = _word("a guess", guess, spelling)
    extra = len(word.translate(_WITHOUT_SHOWN)) - len(board.translate(_WITHOUT_SHOWN))
    if extra > 0 and len(word) > 2:
        forms = [_in_shape(spelling.apply(one), guess, board) for one in _with_umlauts(word, extra)]
        listed = [form for words in known for form in forms if form in words]
        if found := listed or forms * (spelling.language == "de"):
            return found[0]
    return _in_shape(word, guess, board)


def _with_umlauts(word: str, count: int) -> Iterator[str]:
    """With so many pairs of letters as one. After a, e or q, a u is no umlaut."""
    pairs = list(re.finditer("ae|oe|(?<![aeq])ue|s(?=s)", word))[:_MOST_PAIRS]
    for chosen in combinations(pairs, count):
        marks = list(word)
        for pair in chosen:
            marks[pair.start() : pair.start() + 2] = _UMLAUTS[pair[0][0]], ""
        if len(form := "".join(marks)) == len(word) - count:
            yield form


def _in_shape(word: str, guess: object, board: str) -> str:
    letters = word.translate(_WITHOUT_SHOWN)
    if len(word) == 1 or len(letters) != len(board.translate(_WITHOUT_SHOWN)):
        if len(letters) == 1 < len(word):
            raise ReprieveError(f"a guess must be one letter or a whole word, not {quoted(guess)}")
        return word
    if len(letters) == 1:
        return letters
    rest = iter(letters)
    return "".join(mark if mark in SHOWN else next(rest) for mark in board)


def read_guesses(guesses: object, board: str, spelling: Spelling, secret: str) -> list[str]:
    """From `eat`, `e a t`, `e,a,otter`, `e, ice cream` or a list. One run is a guess a letter.

    Each item of a list is one guess.
    """
    if not isinstance(guesses, str):
        items = (as_text("the guesses", guess).strip() for guess in several(guesses))
        return [_listed_guess(item, board, spelling, secret) for item in items if item]
    if re.search("[,;]", guesses):
        typed = re.split("[,;]", guesses)
    elif len(typed := guesses.split()) <= 1:
        return list(read_sequence("the guesses", guesses, spelling))
    found: list[str] = []
    for text in typed:
        if all(len(run) == 1 for run in text.split()):
            found += read_sequence("the guesses", text, spelling)
        else:
            found.append(read_guess(text, board, spelling, [secret]))
    return found


def _listed_guess(item: str, board: str, spelling: Spelling, secret: str) -> str:
    if len(item) == 1:  # Its own message says that it is no letter.
        read_sequence("the guesses", item, spelling)
    return read_guess(item, board, spelling, [secret])


def with_tried(
    position: Position, tried: object, spelling: Spelling, known: Container[str]
) -> Position:
    """After wrong whole words, given as `otter,stoat` or as a list."""
    if not tried:
        return position
    typed = re.split("[,;]", tried) if isinstance(tried, str) else several(tried)
    texts = [as_text(argument("tried"), text) for text in typed]
    if " " not in position.board:
        texts = " ".join(texts).split()
    for text in filter(str.strip, texts):
        if len(word := read_guess(text, position.board, spelling, known)) == 1:
            raise ReprieveError(
                f"{argument('tried')} is for whole words, and {quoted(text)} is a letter:"
                f" give it as {argument('missed')}"
            )
        position = position.after_wrong_word(word)
    return position


def require_shape(guess: str, board: str) -> None:
    """In a game being played, a word that cannot be meant is a slip, and should cost no life."""
    if len(guess) > 1 and blank_board(guess) != blank_board(board):
        size = len(board.translate(_WITHOUT_SHOWN))
        raise ReprieveError(
            f"a guess must be one letter or a whole word of {size}, not {quoted(guess)}"
        )


def _word(name: str, text: object, spelling: Spelling) -> str:
    word = " ".join(spelling.apply(as_text(name, text)).split())
    if len(word) > MAX_BOARD:
        raise ReprieveError(f"{name} has more than the limit of {MAX_BOARD} places")
    if not (word.isalpha() or are_letters(word.translate(_WITHOUT_SHOWN))):
        kind = "one letter or a whole word" if name == "a guess" else "written in letters"
        raise ReprieveError(f"{name} must be {kind}, not {quoted(text)}")
    return word
