"""Routes for the server's own word list, and for uploaded ones."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Literal
from weakref import WeakKeyDictionary

from cachetools import cached
from fastapi import APIRouter, HTTPException, Query, Request

from reprieve.game.spelling import LANGUAGES, SHOWN, Spelling, fold_case
from reprieve.guessers import advisor
from reprieve.server import quotas
from reprieve.server.keys import keys_for
from reprieve.server.state import DEFAULT_LIST, Shared
from reprieve.words import Reader, WordList
from reprieve.words.exclusions import read_kinds
from reprieve.words.labels import read_categories
from reprieve.words.report import Report, Skipped

router = APIRouter(tags=["lists"])

_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string"}}}, "required": True}
_Option = Annotated[str | None, Query(max_length=100)]
_SAMPLE = 12


@dataclass
class Sampled:
    word: str
    clue: str | None
    category: str | None


@dataclass
class Described:
    id: str
    name: str
    words: int
    alphabet: str
    lengths: list[int]
    skipped: list[Skipped]
    notes: list[str]
    read_as: list[str]
    folding: str  # What became of letters that the alphabet lacks.
    blank_lines: int
    sizes: dict[int, int]  # The words of each length.
    weighted: bool
    weight: int
    categories: dict[str, int]
    clues: int
    sample: list[Sampled]
    keys: str
    built_in: bool
    screened: bool  # Whether setters hold back its offensive words.
    offensive: list[str]  # Those that they deal, as the list is short.


@dataclass
class Setup:
    list: Described
    lives: int
    most_lives: int
    upload_bytes: int
    survey_seconds: int
    languages: tuple[str, ...]
    advice_languages: tuple[str, ...]
    shown: str  # The marks that a board shows from the start.


@cached(WeakKeyDictionary(), key=lambda words: words)
def _described(words: WordList) -> Described:
    """It counts every word, and each visit to the page asks for it."""
    report = words.report
    spread = islice(words.entries, 0, None, max(len(words) // _SAMPLE, 1))
    sample, _ = words.censor.shown(
        spread, _SAMPLE, lambda w: fold_case(f"{w} {words.clue(w) or ''}")
    )
    return Described(
        id=DEFAULT_LIST,
        name=report.name.strip("'\"").rpartition("/")[2],  # Visitors need not know the paths.
        words=len(words),
        alphabet=words.alphabet,
        lengths=words.lengths,
        skipped=words.skipped,
        notes=report.notes,
        read_as=report.read_as,
        folding=words.spelling.folding,
        blank_lines=report.blank_lines,
        sizes=dict(sorted(Counter(map(len, words.entries)).items())),
        weighted=words.weights is not None,
        weight=words.weight,
        categories=words.categories,
        clues=sum(word in words for word in words.labels.clues),
        sample=[Sampled(w, words.clue(w), words.category(w)) for w in sample],
        keys=keys_for(words.alphabet, words.spelling),
        built_in=bool(words.origin.built_in),
        screened=words.is_screened,
        offensive=words.offensive,
    )


@router.get("/setup")
async def setup(request: Request, state: Shared) -> Setup:
    """The server's own list, its default lives, and the limits that a page must keep to."""
    return Setup(
        await describe_list(DEFAULT_LIST, request, state),
        state.lives,
        quotas.MOST_LIVES,
        quotas.UPLOAD_BYTES,
        quotas.SURVEY_SECONDS,
        tuple(LANGUAGES),
        advisor.LANGUAGES,
        SHOWN,
    )


@router.get("/lists/{name}")
async def describe_list(name: str, request: Request, state: Shared) -> Described:
    """The list `default`, or one that was uploaded."""
    words = state.words(name)
    return replace(await state.quick.run(request, lambda _: _described(words)), id=name)


@router.post("/lists", openapi_extra={"requestBody": _FILE})
async def upload_list(
    request: Request,
    state: Shared,
    name: Annotated[str, Query(max_length=200, description="The file's name.")] = "your list",
    weighted: bool | None = None,
    language: _Option = None,
    accents: _Option = None,
    exclude: _Option = None,
    encoding: _Option = None,
    column: _Option = None,
    category: Annotated[str | None, Query(max_length=1000)] = None,
    layout: _Option = None,
    base: Annotated[Literal["default"] | None, Query(description="In place of a body.")] = None,
) -> Described:
    """The body is a word list in any form that the command line reads, with the same options.

    The same file with the same options has the same `id`, so one that is gone can be sent again.
    With `base=default` the options are for the server's own list.
    """
    data = await request.body()
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise HTTPException(415, "send the file itself as the body, as curl --data-binary does")
    spelling, kinds = Spelling(language, accents), read_kinds(exclude or "")
    choices = weighted, spelling, kinds, encoding, column, read_categories(category), layout
    own = state.words(DEFAULT_LIST)
    reader = Reader(*choices, own.uncensored)

    def read(_: object) -> tuple[WordList, Described]:
        if base:
            words = reader.narrow(own, Report(own.report.name, uncensored=own.uncensored))
        else:
            words = reader.read_data(data, name, quotas.UPLOAD_BYTES)
        digest = hashlib.sha256(f"{sorted(request.query_params.items())}\n".encode() + data)
        return words, replace(_described(words), id=digest.hexdigest()[:24])

    words, described = await state.slow.run(request, read)
    state.lists[described.id] = words
    return described
