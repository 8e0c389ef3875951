"""A lesson: words that are spelled already, with the teacher's rules. See docs/lessons.md."""

import hashlib
import re
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import NamedTuple

from reprieve.engine import Job
from reprieve.game import BLANK, Goal
from reprieve.game.keys import keys_for
from reprieve.lessons.languages import screen_language
from reprieve.play import word_choice
from reprieve.play.clues import without_answer
from reprieve.play.difficulty import Rater
from reprieve.play.setters import clue_censor
from reprieve.system.errors import ReprieveError, argument, one_of, quoted, whole_number
from reprieve.system.packing import packed, unpacked
from reprieve.words import Lengths, WordList
from reprieve.words.wordlist import choose_lengths

PICTURES = ("flower", "gallows")
ORDERS = ("shuffled", "easy-first")
MOST_WORDS = 500
MOST_LIVES = 64
MOST_TITLE = 200
LEAST_SECONDS, MOST_SECONDS = 5, 3600
ID_BYTES = 3

_START = "L1-"  # With the version.
CODE = re.compile(r"\bL[0-9]+-eN[\w-]{20,}", re.ASCII)  # zlib's header is always eN in Base64.


class Word(NamedTuple):
    letters: str  # As it is played.
    written: str  # Empty where that is the same.
    clue: str
    category: str

    def __str__(self) -> str:
        return self.written or self.letters


@dataclass(frozen=True)
class Lesson:
    id: str  # The same words and rules always have the same one.
    title: str
    language: str  # Of the words, or else of the pupil's screen.
    keys: str  # Every mark of a word that is not among them is shown from the start.
    lives: int
    given: str
    hints: bool
    timer: int | None  # Seconds for each word.
    picture: str
    words: tuple[Word, ...]
    in_order: bool = field(default=False, repr=False)  # If not, each pupil gets them shuffled.

    @property
    def code(self) -> str:
        """All of it, as the lesson's file, its link and each pupil's results hold it."""
        return _START + packed({k: v for k, v in vars(self).items() if k != "in_order" or v})

    def link(self, site: str) -> str:
        """The address of the lesson on a static site, or on a server."""
        if not re.fullmatch(r"https?://[^\s/?#]+\S*", site):
            raise ReprieveError(
                f"{argument('site')} must start with https://, unlike {quoted(site)}"
            )
        folder = re.sub(r"/\w+\.html$", "", re.split("[?#]", site)[0]).rstrip("/")
        return f"{folder}/lesson.html#{self.code}"

    @classmethod
    def from_code(cls, code: str) -> "Lesson":
        if not code.startswith(_START):
            raise ReprieveError("that lesson is from a later version of Reprieve")
        try:
            fields = unpacked(code.removeprefix(_START))
            words = tuple(Word(*map(str, word)) for word in fields["words"])
            return cls(
                **fields | {"words": words, "id": str(fields["id"]), "title": str(fields["title"])}
            )
        except (ValueError, TypeError, LookupError):
            raise ReprieveError("that lesson is damaged: was all of it copied?") from None


def lesson_of(
    job: Job,
    lengths: Lengths = None,
    title: str | None = None,
    hints: bool = False,
    timer: int | None = None,
    picture: str = PICTURES[0],
    order: str = ORDERS[0],
) -> tuple[Lesson, list[str]]:
    """With notes on what the teacher may not expect."""
    words, goal, in_order = job.words, job.goal, one_of("the order", order, ORDERS) != ORDERS[0]
    title = _title_of(words) if title is None else title
    if not isinstance(title, str) or len(title) > MOST_TITLE:
        raise ReprieveError(f"the title must be text of at most {MOST_TITLE} characters")
    if timer is not None:
        timer = whole_number("the timer", timer, LEAST_SECONDS, MOST_SECONDS)
    lives = whole_number("lives", goal.lives, 1, MOST_LIVES)
    if hints and lives == 1:
        raise ReprieveError("a hint costs a life, so a lesson with hints needs two or more")
    chosen, notes = _chosen(words, goal, lengths)
    if in_order:
        chosen = Rater(job, "casual").easiest_first(chosen)
    language, more_notes = screen_language(words)
    lesson = Lesson(
        id="",
        title=" ".join(title.split()),
        language=language,
        keys=keys_for("".join(chosen), words.spelling),
        lives=lives,
        given=goal.given,
        hints=bool(hints),
        timer=timer,
        picture=one_of("the picture", picture, PICTURES),
        words=tuple(_word(word, words) for word in chosen),
        in_order=in_order,
    )
    digest = hashlib.sha256(ascii(lesson).encode() + b"in order" * in_order).digest()
    return replace(lesson, id=digest[:ID_BYTES].hex()), notes + more_notes


def _title_of(words: WordList) -> str:
    """Only a file has a name that its owner chose."""
    name = PurePath(words.report.name.strip("'\"").replace("\\\\", "/"))
    return name.stem[:MOST_TITLE] if name.suffix else ""


def _chosen(words: WordList, goal: Goal, lengths: Lengths) -> tuple[list[str], list[str]]:
    """In the order of the list."""
    lengths = choose_lengths(words.lengths, lengths, "the list")
    listed = [word for word in words.entries if len(word) in lengths]
    if len(listed) > MOST_WORDS:
        raise ReprieveError(
            f"a lesson has at most {MOST_WORDS} words, and {words.report.name} has {len(listed):,}:"
            f" give a shorter list, or choose a {argument('category')}"
        )
    chosen = [word for word in listed if word not in word_choice.held_back(words, len(word))]
    if not chosen:
        raise word_choice.nothing_to_deal()
    if spelled := [word for word in chosen if BLANK not in goal.start(word).board]:
        word = quoted(words.written(spelled[0]))
        raise ReprieveError(
            f"{word} would have no letter left to guess: change {argument('given')}"
        )
    notes = [f"words held back as unfit for children: {len(listed) - len(chosen)}"]
    notes = notes if len(chosen) < len(listed) else []
    if offensive := [word for word in words.offensive if word in chosen]:
        notes.append(f"the lesson has words that may offend: {', '.join(offensive)}")
    return chosen, notes


def _word(word: str, words: WordList) -> Word:
    clue, category = (
        without_answer(text, word, words.spelling, clue_censor(words)) or ""
        for text in (words.clue(word), words.category(word))
    )
    written = words.written(word)
    return Word(word, "" if written == word else written, clue, category)
