"""Hangman for Inspect, which finds the task as `reprieve/hangman`."""

from reprieve.service.text_game import INSPECT_KEY, SLIPS, TextGame
from reprieve.service.types import DEFAULT_LIVES, Lengths, Source, needs_extra, whole_number

with needs_extra("evals"):
    from inspect_ai import Task, task
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ChatMessageUser
    from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
    from inspect_ai.solver import Generate, Solver, TaskState, solver

__all__ = ["hangman"]

_MOST_GAMES = 1_000_000
_SCORE_KEY = "reprieve_score"


@task
def hangman(
    words: Source = "english",
    length: Lengths = None,
    lives: int = DEFAULT_LIVES,
    given: str = "",
    games: int = 100,
    seed: int = 0,
    clues: bool = True,
    slips: int = SLIPS,
) -> Task:
    """One seed gives every model the same secrets, so that `grade` can compare them in pairs."""
    first = TextGame(words, length, lives, seed, given=given, clues=clues, slips=slips)
    dealt = (first.another() if n else first for n in range(_count(games)))
    samples = [Sample(game.prompt, target=str(game.record()["word"])) for game in dealt]
    provenance = {name: first.record()[name] for name in ("version", "list_sha256")}
    return Task(samples, solver=_play(first), scorer=grades(), metadata={"provenance": provenance})


def _count(games: int) -> int:
    return whole_number("games", games, 1, _MOST_GAMES)


@solver(name="play")
def _play(first: TextGame) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        game = first.another(state.target.text)
        while True:
            # Before each reply, as a limit on tokens or time may end the sample there.
            state.store.set(INSPECT_KEY, game.record())
            state.store.set(_SCORE_KEY, {"won": int(game.won), "given_away": game.given_away()})
            if game.over or state.completed:
                return state
            state = await generate(state)
            game.step(state.output.completion)
            state.messages.append(ChatMessageUser(content=game.prompt))

    return solve


@scorer(metrics={"won": [mean(), stderr()], "given_away": [mean(), stderr()]})
def grades() -> Scorer:
    """Whether the game was won, and the chance to win that the model's moves gave away."""

    async def score(state: TaskState, target: Target) -> Score:
        guesses = state.store.get(INSPECT_KEY)["guesses"]
        answer = " ".join(guess or "?" for guess in guesses)
        return Score(value=state.store.get(_SCORE_KEY), answer=answer)

    return score
