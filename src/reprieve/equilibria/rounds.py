"""Closes the gap in one game. docs/equilibrium.md explains the method.

The numbers here come from trials on ENABLE. They change the speed, and never a bound's truth.
"""

import heapq
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from reprieve.engine import Job
from reprieve.equilibria.bounds import best_chance
from reprieve.equilibria.graph import Graph
from reprieve.equilibria.record import LEAST_GAIN, Record
from reprieve.game.rules import MAX_LETTERS
from reprieve.system.errors import ReprieveWarning
from reprieve.system.limits import Limits
from reprieve.system.odds import reduced

if TYPE_CHECKING:
    from reprieve._core import Snapshot

_STEPS = 50  # Of regret matching, in a round.
_FORGETTING = 5  # The mean weighs round r as about r to this power, less one.
_BREADTHS = (3, 3, 5, 8, 13, MAX_LETTERS)  # The letters that a response tries, by stage.
_ROUNDS_A_STAGE = 4
_MOST_LP_GUESSES = 30_000  # HiGHS is slower than regret matching past this.
_LP_PASSES = 12
_LP_BYTES = 64 << 20  # What loading and running HiGHS takes.
EXACT = 1e-9  # A smaller gap is within HiGHS's tolerance.
_WEIGHT_SCALE = 10**9  # What the setter's odds add up to, in regret matching.
_LEAST_ALLOWANCE = 3.0  # Seconds.


class Rounds:
    def __init__(self, job: Job, record: Record, gap: float) -> None:
        self._job, self._record = job, record
        self._poll = partial(job.report, record.task.length)
        self._goal = max(gap, EXACT)
        self._began = time.monotonic()
        mix = record.certified()
        self._task = mix.task
        self._graph = Graph(job, mix.task)
        self._mixer = self._graph.mixer
        self._stage = self._round = 0
        self._recent = [1 / len(mix.task.words)] * len(mix.task.words)
        if mix.moves:
            self._stage, self._round = 2, 2 * _ROUNDS_A_STAGE
            total = sum(mix.secrets.values())
            self._recent = [mix.secrets.get(word, 0) / total for word in mix.task.words]
            self._graph.seed(mix.moves, self._recent)
        self._mean = self._recent
        self._most_secrets = max(256, len(mix.secrets))  # It follows what can be proved in time.
        self._proof_seconds = self._next_proof = self._next_lp = self._round_seconds = 0.0
        self._uses_lp = self._graph.most_bytes >= _LP_BYTES
        self._is_lp_slow = False  # Whether HiGHS's last turn ran out of time.

    def run(self, checkpoint: Callable[[], object]) -> None:
        while not self._is_over():
            began = time.monotonic()
            self._play_round()
            self._round_seconds = time.monotonic() - began
            if self._is_proof_due():
                self._prove_mean()
            if self._elapsed() > self._next_lp and self._round >= len(_BREADTHS) * _ROUNDS_A_STAGE:
                self._solve_programs(_LP_PASSES)
            checkpoint()
        if self._record.gap > self._goal and self._round:
            self._prove_mean(last=True)
        elif not self._is_lp_slow:
            self._solve_programs(sys.maxsize)  # A small game may as well be exact.

    def _is_over(self) -> bool:
        return self._record.gap <= self._goal or self._seconds_left() <= self._round_seconds / 2

    def _elapsed(self) -> float:
        return time.monotonic() - self._began

    def _seconds_left(self) -> float:
        """Less those that the last proof and replay will take."""
        closing = 2 * self._proof_seconds + self._record.seconds_to_certify()
        return max(0.0, self._job.seconds_left() - closing)

    def _allowance(self) -> float:
        """For one step. It grows with the run, so that a hard step is put off but not for ever."""
        return min(max(_LEAST_ALLOWANCE, self._elapsed() / 3), self._seconds_left())

    def _grain(self) -> float:
        """Finer work waits for a finer gap."""
        return min(max(self._record.gap, EXACT), 0.01)

    def _play_round(self) -> None:
        self._round += 1
        grain = self._grain()
        is_full = self._mixer.memory() > self._graph.most_bytes
        if not is_full:
            self._grow(grain)
        share = _FORGETTING / (self._round + _FORGETTING - 1)
        self._recent = self._mixer.train(_STEPS, share, self._seconds_left(), self._poll)
        self._mean = [a + share * (b - a) for a, b in zip(self._mean, self._recent, strict=True)]
        self._offer_mean(grain)
        if is_full or self._round % _ROUNDS_A_STAGE == 0:
            self._mixer.prune(grain * (1e-2 if is_full else 1e-4))

    def _grow(self, grain: float) -> None:
        began, allowed = time.monotonic(), self._allowance()
        weights = _weights(self._recent, grain)
        least = grain / 100 * _WEIGHT_SCALE
        self._mixer.grow(weights, _BREADTHS[self._stage], least, allowed, self._poll)
        taken = time.monotonic() - began
        if taken > allowed:
            self._stage = max(self._stage - 1, 0)
        elif self._round % _ROUNDS_A_STAGE == 0 and taken < allowed / 2:
            self._stage = min(self._stage + 1, len(_BREADTHS) - 1)

    def _offer_mean(self, grain: float) -> None:
        """Rare guesses make up most of a strategy's size, so they go unless they matter."""
        scale = 10 ** len(str(int(100 / grain)))
        whole = self._mixer.snapshot(0, scale)
        if 1 - whole.worst > self._record.lower:
            sparse = (self._mixer.snapshot(grain * part, scale) for part in (1e-2, 1e-3))
            kept = next((one for one in sparse if one.worst <= whole.worst + grain / 50), whole)
            self._offer(kept)

    def _offer(self, snapshot: "Snapshot") -> None:
        moves = partial(self._graph.moves, snapshot)
        self._record.offer_moves(1 - snapshot.worst, snapshot.size, moves)

    def _is_proof_due(self) -> bool:
        wait = self._next_proof - self._elapsed()
        if wait > 4 * self._proof_seconds:
            return False
        return wait <= 0 or 1 - self._mixer.best_loss(self._mean) <= self._record.lower + self._goal

    def _prove_mean(self, *, last: bool = False) -> None:
        began = time.monotonic()
        weights = _weights(self._mean, self._grain())
        spare = self._job.seconds_left() - self._record.seconds_to_certify()
        proved = self._prove(weights, max(spare, 0.0) if last else self._allowance())
        self._proof_seconds = time.monotonic() - began
        self._next_proof = self._elapsed() + 5 * self._proof_seconds
        if not proved:
            self._most_secrets = max(self._most_secrets // 2, 16)
        elif self._proof_seconds < self._allowance() / 4:
            self._most_secrets = min(2 * self._most_secrets, len(weights))

    def _prove(self, weights: Sequence[int], seconds: float) -> bool:
        chosen = heapq.nlargest(self._most_secrets, range(len(weights)), key=weights.__getitem__)
        secrets = reduced({self._task.words[word]: weights[word] for word in sorted(chosen)})
        limits = Limits(self._job.limits.threads, seconds, max(self._graph.most_bytes, 1))
        upper = best_chance(self._job.replace(limits=limits), self._task, secrets)
        if upper is not None:
            self._record.offer_secrets(float(upper), secrets)
        return upper is not None

    def _solve_programs(self, passes: int) -> None:
        """Solve the graph exactly, add the best response to its setter, and so on."""
        if not self._uses_lp or self._mixer.guesses() > _MOST_LP_GUESSES:
            return
        from reprieve.equilibria import lp, vertex  # Only now, as HiGHS takes a while to load.

        began, end = time.monotonic(), time.monotonic() + self._allowance()
        for _ in range(passes):
            if self._record.gap <= LEAST_GAIN or (seconds := end - time.monotonic()) <= 0:
                break
            try:
                optimum = lp.solve(len(self._mean), self._mixer.matrix(), seconds, self._poll)
            except vertex.LpError as error:
                self._uses_lp = False
                message = f"a linear program failed ({error}); the bounds do not rest on it"
                warnings.warn(message, ReprieveWarning, stacklevel=2)
                break
            if optimum is None:
                break
            self._offer(self._mixer.snapshot_of(optimum.guesses))
            if not self._prove(optimum.secrets, self._allowance()) or self._record.gap <= EXACT:
                break
            self._mixer.grow(optimum.secrets, MAX_LETTERS, 0, self._allowance(), self._poll)
            if self._mixer.guesses() == len(optimum.guesses):
                break
        self._is_lp_slow = time.monotonic() >= end
        self._next_lp = self._elapsed() + 2 * (time.monotonic() - began)


def _weights(chances: Sequence[float], grain: float) -> list[int]:
    """Whole numbers, with 0 for words that are rare beside the usual secret."""
    least = grain * sum(chance * chance for chance in chances)
    return [round(chance * _WEIGHT_SCALE) if chance >= least else 0 for chance in chances]
