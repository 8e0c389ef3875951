"""The JSON API. Each route hands its request to the workspace, on the queue that suits it."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask

from reprieve.server import bodies
from reprieve.server.queues import Queues, WorkQueue
from reprieve.server.schemas import schema_of
from reprieve.service.difficulty import Rated
from reprieve.service.games import Turn
from reprieve.service.hints import Advice, Found, LetterValues
from reprieve.service.lessons import ClassTable, Handouts
from reprieve.service.reviews import Review
from reprieve.service.stored_games import GameState
from reprieve.service.stores import StoredList
from reprieve.service.types import MAX_BOARD, Progress, ReprieveError, Watcher, plain
from reprieve.service.workspace import (
    Branch,
    PuzzleLink,
    ReadBoard,
    Setup,
    StrategyName,
    ThinkState,
    Workspace,
)

router = APIRouter()

_TICK_SECONDS = 0.2
_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string"}}}, "required": True}
_Option = Annotated[str | None, Query(max_length=100)]
_Text = Annotated[str, Query(max_length=MAX_BOARD)]


@dataclass
class _Visit:
    """One request, and what serves it."""

    http: Request
    workspace: Workspace
    queues: Queues

    async def quick(self, method: Callable[..., object], **fields: Any) -> Any:
        return await self._run(self.queues.quick, method, fields)

    async def slow(self, method: Callable[..., object], **fields: Any) -> Any:
        return await self._run(self.queues.slow, method, fields)

    async def _run(self, queue: WorkQueue, method: Callable[..., object], fields: Any) -> Any:
        return plain(await queue.run(self.http, partial(method, self.workspace, **fields)))


async def _visit(http: Request) -> _Visit:
    return _Visit(http, http.app.state.workspace, http.app.state.queues)


Visit = Annotated[_Visit, Depends(_visit)]


def _answer(kind: Any, tag: str) -> dict[str, Any]:
    return {"response_model": schema_of(kind), "tags": [tag]}


@router.get("/setup", **_answer(Setup, "lists"))
async def setup(visit: Visit) -> Any:
    """The server's own list, its default lives, and the limits that a page must keep to."""
    return await visit.quick(Workspace.setup)


@router.get("/lists/{name}", **_answer(StoredList, "lists"))
async def describe_list(name: str, visit: Visit) -> Any:
    """The list `default`, or one that was uploaded."""
    return await visit.quick(Workspace.describe, name=name)


@router.post("/lists", openapi_extra={"requestBody": _FILE}, **_answer(StoredList, "lists"))
async def upload_list(
    visit: Visit,
    name: Annotated[str, Query(max_length=200, description="The file's name.")] = "your list",
    weighted: bool | None = None,
    language: _Option = None,
    accents: _Option = None,
    exclude: _Option = None,
    encoding: _Option = None,
    column: _Option = None,
    clue_column: _Option = None,
    category_column: _Option = None,
    category: Annotated[str | None, Query(max_length=1000)] = None,
    layout: _Option = None,
    base: Annotated[Literal["default"] | None, Query(description="In place of a body.")] = None,
) -> Any:
    """The body is a word list in any form that the command line reads, with the same options.

    The same file with the same options has the same `id`, so one that is gone can be sent again.
    With `base=default` the options are for the server's own list.
    """
    options = {key: value for key, value in locals().items() if value is not visit}
    data = await visit.http.body()
    if visit.http.headers.get("content-type", "").lower().startswith("multipart/"):
        raise HTTPException(415, "send the file itself as the body, as curl --data-binary does")
    return await visit.slow(Workspace.upload, data=data, **options)


@router.post("/hint", **_answer(Turn, "hints"))
async def hint(body: bodies.Board, visit: Visit) -> Any:
    """The best letter, unless the `result` is `won` or `lost`.

    Its `method` is `exact` only where it is proved. If the word is `unlisted`, `doubts` has the
    answers that may have been slips.
    """
    return await visit.quick(Workspace.hint, **body.model_dump())


@router.post("/advise", **_answer(Advice, "hints"))
async def advise(body: bodies.BoardWithClue, visit: Visit) -> Any:
    """The letter most likely to win against a person. Every number is an estimate.

    A list other than `english` has the likeliest secrets. A language's first use is slow.
    """
    return await visit.quick(Workspace.advise, **body.model_dump())


@router.post("/find", **_answer(Found, "hints"))
async def find(body: bodies.Lookup, visit: Visit) -> Any:
    """Every word that fits: of the list or, for `english`, of all that the advisor knows."""
    return await visit.quick(Workspace.find, **body.model_dump())


@router.post("/boards", **_answer(ReadBoard, "hints"))
async def read_board(body: bodies.TypedBoard, visit: Visit) -> Any:
    """A board as a person typed or pasted it, in the form that the other routes take."""
    return await visit.quick(Workspace.read_board, **body.model_dump())


@router.post("/difficulty", **_answer(Rated, "games"))
async def difficulty(body: bodies.ToRate, visit: Visit) -> Any:
    """How hard the `word` is for a casual player. Without one, some hard words that are fair."""
    return await visit.slow(Workspace.difficulty, **body.model_dump())


@router.post("/think", **_answer(ThinkState, "hints"))
async def think(body: bodies.Answers, visit: Visit) -> Any:
    """Think of a word: the next turn after the answers so far, with `advice` or a `hint`.

    It is `doubtful` if the last answer left no known word, and so may be a slip. The `given`
    letters are asked about first.
    """
    return await visit.quick(Workspace.think, **body.model_dump())


@router.post("/letters", **_answer(LetterValues, "hints"))
async def letters(body: bodies.Board, visit: Visit) -> Any:
    """Every letter's value, best first. It is proved where `chance` equals `most`."""
    return await visit.slow(Workspace.letter_values, **body.model_dump())


@router.post("/games", **_answer(GameState, "games"))
async def start_game(body: bodies.NewGame, visit: Visit) -> Any:
    """`word` is null until the game is over. `saved` holds it scrambled, as a puzzle does."""
    return await visit.quick(Workspace.start_game, **body.model_dump())


@router.post("/puzzles", **_answer(PuzzleLink, "games"))
async def puzzle_link(body: bodies.NewPuzzle, visit: Visit) -> Any:
    """A word for a friend, as text that does not show it. `/api/games` plays it, on any server."""
    return await visit.quick(Workspace.puzzle_link, **body.model_dump())


@router.get("/games/{name}", **_answer(GameState, "games"))
async def look(name: str, visit: Visit) -> Any:
    """How a game stands, for a client that did not get the answer to its last guess."""
    return await visit.quick(Workspace.move, name=name)


@router.post("/games/{name}/guesses", **_answer(GameState, "games"))
async def guess(name: str, body: bodies.Letter, visit: Visit) -> Any:
    """A repeated guess costs no life."""
    return await visit.quick(Workspace.move, name=name, guess=body.letter)


@router.post("/games/{name}/words", **_answer(GameState, "games"))
async def guess_word(name: str, body: bodies.WholeWord, visit: Visit) -> Any:
    """The right word wins, and a wrong one costs a life. One of another length is refused."""
    return await visit.quick(Workspace.move, name=name, guess=body.word)


@router.post("/games/{name}/hints", **_answer(GameState, "games"))
async def take_hint(name: str, visit: Visit) -> Any:
    """Shows the first hidden letter, for a life that is not the last."""
    return await visit.quick(Workspace.take_hint, name=name)


@router.get("/games/{name}/review", **_answer(Review, "games"))
async def review(name: str, visit: Visit) -> Any:
    """A finished game beside perfect play. `worst` is the index of the costliest guess.

    If the word is not `listed`, the chances are the advisor's estimates.
    """
    return await visit.slow(Workspace.review, name=name)


@router.post("/lessons", **_answer(Handouts, "lessons"))
async def make_lesson(body: bodies.NewLesson, visit: Visit) -> Any:
    """A lesson as a file, a link, a QR code and a worksheet."""
    return await visit.slow(Workspace.lesson, **body.model_dump())


@router.post("/results", **_answer(ClassTable, "lessons"))
async def class_table(body: bodies.Results, visit: Visit) -> Any:
    """What pupils handed in, by pupil and by word."""
    return await visit.slow(Workspace.class_table, **body.model_dump())


class _Lines(StreamingResponse):
    media_type = "application/x-ndjson"


@router.post("/strategies", response_class=_Lines, status_code=200, tags=["strategies"])
async def solve_list(body: bodies.NewStrategy, visit: Visit) -> Response:
    """Solves every length, and stops if the client leaves. Each line of the answer is one of:

    - `{"progress": {length, nodes}}`
    - `{"result": {length, words, first, score, bound, greedy, proved, boards}}`
    - `{"done": {id, hardest: [{word, misses, lost, chance, percentile}], hidden}}`
    - `{"error": message}`
    """
    solve = visit.workspace.solving(**body.model_dump())
    results, latest = deque[object](), {"length": 0, "nodes": 0}

    def work(watcher: Watcher) -> object:
        def watch(now: Progress) -> None:
            watcher(now)
            latest.update(length=now.length, nodes=now.nodes)

        return solve(watch, results.append)

    job = visit.queues.long.start(work)

    async def events() -> AsyncIterator[object]:
        try:
            while not await visit.http.is_disconnected():
                finished, _ = await asyncio.wait([job], timeout=_TICK_SECONDS)
                while results:
                    yield {"result": results.popleft()}
                if finished:
                    yield {"done": job.result()}
                    return
                yield {"progress": latest}
        except ReprieveError as error:
            yield {"error": str(error)}
        except HTTPException as error:
            yield {"error": error.detail}
        finally:
            job.cancel()

    async def abandon() -> None:  # For a client that leaves before the first line.
        job.cancel()

    lines = (json.dumps(event, default=plain) + "\n" async for event in events())
    return _Lines(lines, background=BackgroundTask(abandon))


@router.post(
    "/strategies/saved", openapi_extra={"requestBody": _FILE}, **_answer(StrategyName, "strategies")
)
async def restore_strategy(visit: Visit) -> Any:
    """The body is a strategy file. Its branches can then be opened again."""
    return await visit.slow(Workspace.restore_strategy, data=await visit.http.body())


@router.get("/strategies/{name}/branch", **_answer(list[Branch], "strategies"))
async def branch(name: str, board: _Text, visit: Visit, missed: _Text = "") -> Any:
    """A position, then the unfinished ones that its guess leads to. A lost one has no letter.

    A position that only offensive words fit is left out.

    `score` is for the whole games that pass through it, by their weights: the share won, the mean
    misses or the most misses, as the objective has it. `wins` counts words.
    """
    return await visit.slow(Workspace.branch, name=name, board=board, missed=missed)


@router.get("/strategies/{name}", tags=["strategies"])
async def download(name: str, visit: Visit) -> Response:
    """The strategy file, as the command `solve` saves it."""
    text = await visit.slow(Workspace.strategy_file, name=name)
    headers = {"Content-Disposition": 'attachment; filename="strategy.json"'}
    return Response(text, headers=headers, media_type="application/json")
