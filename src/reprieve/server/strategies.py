"""Routes that solve a whole list, and look into its strategy."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator
from dataclasses import asdict, dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field
from starlette.background import BackgroundTask

from reprieve.analysis.solved_list import SolvedList
from reprieve.game.notation import MAX_BOARD
from reprieve.server import quotas
from reprieve.server.bodies import Rules
from reprieve.server.queues import Check
from reprieve.server.state import Shared
from reprieve.strategy import file
from reprieve.system.errors import ReprieveError

router = APIRouter(tags=["strategies"])

_TICK_SECONDS = 0.2
_Text = Annotated[str, Query(max_length=MAX_BOARD)]


class NewSurvey(Rules):
    objective: Literal["wins", "misses", "worst-case"] = "wins"
    time_limit: float = Field(120, ge=0, le=quotas.SURVEY_SECONDS)


class _Lines(StreamingResponse):
    media_type = "application/x-ndjson"


@dataclass
class Node:
    board: str
    missed: str
    letter: str | None
    candidates: int
    wins: int
    words: list[str]  # The weightiest first.
    score: float
    hidden: int  # The offensive words that `words` leaves out.
    completed: str | None  # The word that `letter` may finish.


@router.post("/strategies", response_class=_Lines, status_code=200)
async def solve_list(asked: NewSurvey, request: Request, state: Shared) -> Response:
    """Solves every length, and stops if the client leaves. Each line of the answer is one of:

    - `{"progress": {length, nodes}}`
    - `{"result": {length, words, first, score, bound, greedy, proved, boards}}`
    - `{"done": {id, hardest: [{word, misses, lost}], hidden}}`
    - `{"error": message}`
    """
    goal = asked.goal(state, asked.objective)
    solver = state.slow_solver(asked.list, goal, asked.time_limit)
    survey = SolvedList(solver.words.censor)
    results: deque[object] = deque()
    latest = {"length": 0, "nodes": 0}

    def work(check: Check) -> None:
        def progress(length: int, nodes: int) -> None:
            check()
            latest.update(length=length, nodes=nodes)

        for result in survey.run(solver.but(progress=progress)):
            results.append({"result": asdict(result)})

    job = state.long.start(work)

    async def events() -> AsyncIterator[object]:
        try:
            while not await request.is_disconnected():
                finished, _ = await asyncio.wait([job], timeout=_TICK_SECONDS)
                while results:
                    yield results.popleft()
                if finished:
                    job.result()
                    hardest, name = survey.ranking.hardest(), state.surveys.add(survey)
                    words = {"hardest": list(map(asdict, hardest)), "hidden": hardest.hidden}
                    yield {"done": {"id": name, **words}}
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

    lines = (json.dumps(event) + "\n" async for event in events())
    return _Lines(lines, background=BackgroundTask(abandon))


@router.get("/strategies/{name}/branch")
async def branch(
    name: str, board: _Text, request: Request, state: Shared, missed: _Text = ""
) -> list[Node]:
    """A position, then the unfinished ones that its guess leads to. A lost one has no letter.

    A position that only offensive words fit is left out.

    `score` is for the whole games that pass through it, by their weights: the share won, the mean
    misses or the most misses, as the objective has it. `wins` counts words.
    """
    survey = state.surveys[name]
    branches = await state.slow.run(request, lambda _: survey.branch(board, missed))
    return [
        Node(
            *(entry.position.board, entry.task.goal.missed(entry.position), entry.letter or None),
            *(len(entry.candidates), entry.wins),
            words=likeliest,
            score=score,
            hidden=hidden,
            completed=completed,
        )
        for entry, score, likeliest, hidden, completed in branches
    ]


@router.get("/strategies/{name}")
async def download(name: str, request: Request, state: Shared) -> Response:
    """The strategy file, as `reprieve solve --output` writes it."""
    survey = state.surveys[name]
    text = await state.slow.run(request, lambda _: "".join(file.pieces(survey.strategy().games)))
    headers = {"Content-Disposition": 'attachment; filename="strategy.json"'}
    return Response(text, headers=headers, media_type="application/json")
