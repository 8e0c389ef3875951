"""The bodies of requests. Their fields have the names of the workspace's arguments."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from reprieve.service import quotas
from reprieve.service.lessons import MOST_TITLE
from reprieve.service.types import DEFAULT_LIVES, MAX_BOARD
from reprieve.service.workspace import DEFAULT_LIST, MAX_CLUE


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Answer(Body):
    letter: str = Field(max_length=8)
    places: list[int] = Field([], description="From 1. None for a miss.")


_Words = list[str]  # In the bodies below, `list` names a field.
_Answers = list[Answer]


class Rules(Body):
    list: str = Field(DEFAULT_LIST, description="`default`, or the id of an uploaded list.")
    lives: int = Field(DEFAULT_LIVES, ge=1, le=quotas.MOST_LIVES)
    given: str = Field("", max_length=quotas.MOST_GIVEN, description="Letters that are free.")


class Board(Rules):
    board: str = Field(
        max_length=MAX_BOARD,
        description="`_` for each hidden letter. Spaces and punctuation stand for themselves.",
        examples=["___a__"],
    )
    missed: str = Field("", max_length=4 * quotas.MOST_LIVES, examples=["e"])
    tried: _Words = Field([], description="Whole words that were wrong. Each has cost a life.")
    partial: bool = Field(False, description="Whether a blank may hold a letter that is shown.")
    guessed: str = Field("", max_length=MAX_BOARD, description="Letters that are in no blank.")


class TypedBoard(Body):
    list: str = DEFAULT_LIST
    text: str = Field(max_length=8 * MAX_BOARD, examples=["_ a _ _ e _ (6)"])


class Clue(Rules):
    clue: str | None = Field(None, max_length=MAX_CLUE)
    language: str | None = Field(
        None, max_length=quotas.MOST_LANGUAGE, description="By default the list's."
    )


class BoardWithClue(Board, Clue):
    pass


class Lookup(BoardWithClue):
    listed: bool = Field(False, description="Whether to look only in the list, even `english`.")
    contains: str = Field("", max_length=MAX_BOARD, description="Letters that the word holds.")
    sort: Literal["likely", "alphabet"] = "likely"
    top: int | None = None


class ToRate(Clue):
    word: str | None = Field(None, max_length=MAX_BOARD)
    length: int | None = Field(None, description="Of the words to offer.")
    seed: int | None = None


class Answers(Clue):
    shape: str = Field(max_length=MAX_BOARD, examples=["6", "4 3", "__. _____"])
    answers: _Answers = Field([], description="In the order given.")
    listed: bool = Field(False, description="Whether the word is on the list, for proved play.")


class NewGame(Rules):
    setter: Literal["fair", "hard", "cheating"] = "fair"
    length: int | None = None
    seed: int | None = None
    category: str | None = Field(None, description="One of the list's, to take the word from.")
    puzzle: str | None = Field(None, description="From `/api/puzzles`. It settles all but `list`.")
    after: str | None = Field(None, description="The last game's `saved`, so that no word repeats.")
    saved: str | None = Field(None, description="A game to take up again. It settles everything.")


class NewLesson(Rules):
    site: str = Field(max_length=2000, description="The address that its link starts with.")
    title: str | None = Field(
        None, max_length=MOST_TITLE, description="By default the list's name."
    )
    category: str | None = None
    hints: bool = False
    timer: int | None = Field(None, description="Seconds for each word.")
    picture: Literal["flower", "gallows"] = "flower"
    order: Literal["shuffled", "easy-first"] = "shuffled"


class HandedIn(Body):
    name: str = Field(max_length=200)
    data: str = Field(description="In Base64.")


class Results(Body):
    files: list[HandedIn]
    known: list[str] = Field([], description="The `code` of each lesson that they may be for.")


class NewPuzzle(Clue):
    word: str = Field(max_length=MAX_BOARD)


class Letter(Body):
    letter: str = Field(max_length=8)


class WholeWord(Body):
    word: str = Field(max_length=MAX_BOARD)


class NewStrategy(Rules):
    objective: Literal["wins", "misses", "worst-case"] = "wins"
    time_limit: float = Field(quotas.USUAL_SOLVE_SECONDS, ge=0, le=quotas.SOLVE_SECONDS)
