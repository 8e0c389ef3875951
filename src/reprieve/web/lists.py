"""Routes for word lists."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request

from reprieve.game.spelling import LANGUAGES, Spelling
from reprieve.web import quotas
from reprieve.web.state import DEFAULT_LIST, Shared
from reprieve.words import Reader, WordList
from reprieve.words.exclusions import read_kinds
from reprieve.words.report import Skipped

router = APIRouter(tags=["lists"])

_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string"}}}, "required": True}
_Option = Annotated[str | None, Query(max_length=100)]


@dataclass
class Described:
    id: str
    name: str
    words: int
    alphabet: str
    lengths: list[int]
    skipped: list[Skipped]
    notes: list[str]


@dataclass
class Setup:
    list: Described
    lives: int
    most_lives: int
    upload_bytes: int
    survey_seconds: int
    languages: tuple[str, ...]


def _describe(name: str, words: WordList) -> Described:
    report = words.report
    # Visitors need not know the server's paths.
    title = report.name.strip("'\"").rpartition("/")[2]
    return Described(
        name, title, len(words), words.alphabet, words.lengths, words.skipped, report.notes
    )


@router.get("/setup")
async def setup(state: Shared) -> Setup:
    """The server's own list, its default lives, and the limits that a page must keep to."""
    return Setup(
        _describe(DEFAULT_LIST, state.words(DEFAULT_LIST)),
        state.lives,
        quotas.MOST_LIVES,
        quotas.UPLOAD_BYTES,
        quotas.SURVEY_SECONDS,
        tuple(LANGUAGES),
    )


@router.get("/lists/{name}")
async def describe_list(name: str, state: Shared) -> Described:
    """The list `default`, or one that was uploaded."""
    return _describe(name, state.words(name))


@router.post("/lists", openapi_extra={"requestBody": _FILE})
async def upload_list(
    request: Request,
    state: Shared,
    name: Annotated[str, Query(max_length=200, description="Only a label.")] = "your list",
    weighted: bool = False,
    language: _Option = None,
    accents: _Option = None,
    exclude: _Option = None,
    encoding: _Option = None,
    column: _Option = None,
) -> Described:
    """The body is a word list in any form that the command line reads, with the same options."""
    data = await request.body()
    reader = Reader(
        weighted, Spelling(language, accents), read_kinds(exclude or ""), encoding, column
    )

    def read(_: object) -> WordList:
        words = reader.read_data(data, name, quotas.UPLOAD_BYTES)
        _describe("", words)  # This fills what is slow to count, off the event loop.
        return words

    words = await state.slow.run(request, read)
    return _describe(state.lists.add(words), words)
