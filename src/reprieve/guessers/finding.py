"""Every known word or phrase that fits a board."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from reprieve.engine import Job
from reprieve.game import BLANK, Goal, Position, Spelling
from reprieve.guessers.results import Fitting, Secret
from reprieve.system.errors import one_of, whole_number
from reprieve.words import built_in, task_at

if TYPE_CHECKING:
    from reprieve.guessers.advisor.known import KnownWords

SORTS = ("likely", "alphabet")

_MOST_PARTS = 20


@dataclass(frozen=True)
class FoundPart:
    """One word of a phrase."""

    board: str
    count: int
    hidden: int
    words: list[Secret]


@dataclass(frozen=True)
class Found:
    """Each word's probability is its share among all that fit."""

    board: str
    count: int  # With those that are hidden, or come after the `top`.
    hidden: int
    words: list[Secret]
    parts: list[FoundPart] = field(default_factory=list)  # If no whole phrase fits.
    partial_fits: int = 0  # If none fits: how many would, were a letter shown in one place only.
    clue_understood: bool | None = None


class Finder:
    """It looks in the job's words or, if there are none, in all that the advisor knows."""

    def __init__(self, job: Job, clue: str | None = None) -> None:
        self._job, self._clue = job, clue

    @cached_property
    def _known(self) -> "KnownWords":
        from reprieve.guessers.advisor.known import KnownWords  # Only now: NumPy loads slowly.

        return KnownWords(self._job, self._clue)

    def has_fits(self, position: Position) -> bool:
        return bool(self._fitting(position, "").words)

    def find(
        self, readings: Sequence[Position], holding: str, sort: str, top: int | None, answered: str
    ) -> Found:
        """The `readings` are those of one typed board. `answered` letters are shown everywhere."""
        one_of("sort", sort, SORTS)
        top, first = None if top is None else whole_number("top", top, 1), readings[0]
        whole, parts, more = self._listed(readings, holding, sort, top), [], 0
        if not whole.count and len(boards := re.split("[ -]", first.board)) > 1:
            unfinished = [board for board in dict.fromkeys(boards) if BLANK in board][:_MOST_PARTS]
            parts = [self._listed([first.of_part(one)], "", sort, top) for one in unfinished]
        if not whole.count and (partly := first.partly_shown(answered)) != first:
            more = len(self._fitting(partly, holding).words)
        understood = self._known.clue_understood if self._clue is not None else None
        return Found(whole.board, whole.count, whole.hidden, whole.words, parts, more, understood)

    def _listed(
        self, readings: Sequence[Position], holding: str, sort: str, top: int | None
    ) -> FoundPart:
        words, weights, unfit = self._fitting(readings[0], holding)
        for more in (self._fitting(position, holding) for position in readings[1:]):
            words, weights, unfit = (
                words + more.words,
                weights + more.weights,
                unfit | more.offensive,
            )
        count, total, order = len(words), sum(weights), None
        if sort == "alphabet":
            # An accented letter stands beside its plain form, as in most dictionaries.
            plain = Spelling(accents="fold").apply("\n".join(words)).replace("ß", "ss").split("\n")
            order = sorted(range(count), key=lambda at: (plain[at], words[at]))
        elif self._job.words or len(readings) > 1:
            order = sorted(range(count), key=weights.__getitem__, reverse=True)
        if order:
            words, weights = [words[at] for at in order], [weights[at] for at in order]
        weights, total = (weights, total) if total else ([1.0] * count, count)
        unfit = set() if self._job.words.uncensored else unfit
        places = [
            at for at, word in enumerate(words[: top and top + len(unfit)]) if word not in unfit
        ]
        secrets = [Secret(words[at], weights[at] / total) for at in places[:top]]
        passed = places[len(secrets) - 1] + 1 if len(secrets) == top else count
        return FoundPart(readings[0].board, count, passed - len(secrets), secrets)

    def _fitting(self, position: Position, holding: str) -> Fitting:
        if not (words := self._job.words):
            return self._known.fitting(position, holding)
        task = task_at(words, Goal(), position)
        is_ranked = words.origin.built_in and not words.weights
        weights = built_in.everyday_weights(task.length) if is_ranked else task.weighted()
        kept = list(filter(set(holding).issubset, task.words))
        factors = self._known.clue_factors(kept) if self._clue else [1.0] * len(kept)
        tilted = [weights.get(w, 0) * factor for w, factor in zip(kept, factors, strict=True)]
        return Fitting(kept, tilted, set(filter(words.censor.hides, kept)))
