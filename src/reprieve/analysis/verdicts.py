"""What a review finds, and how it says so."""

from dataclasses import dataclass, field

from reprieve.system.plain import NOT_IN_JSON

# The loss of chance that a guess must pass to earn each verdict.
_LOSSES = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.02, "good": 0.0}
_MEANINGS = {
    "best": "no guess kept more chance to win",
    "good": "it gave up at most 2 points of that chance",
    "inaccuracy": "it gave up over 2 points, or had no hope of a hit",
    "mistake": "it gave up over 10 points",
    "blunder": "it gave up over 20 points",
    "repeat": "it was answered before, and cost nothing",
}


def verdict_for(loss: float, *, could_hit: bool) -> str:
    loss = round(loss, 14) or loss  # 0.6 - 0.4 is 0.2.
    verdict = next((name for name, least in _LOSSES.items() if loss > least), "best")
    return "inaccuracy" if verdict in ("best", "good") and not could_hit else verdict


def percent(chance: float) -> str:
    """As every form of a review writes a chance. It never rounds to all or to nothing."""
    return f"{min(max(100 * chance, 0.01), 99.99) if 0 < chance < 1 else 100 * chance:.2f}%"


@dataclass(frozen=True)
class ReviewedGuess:
    """Both chances are with best play, and are taken before the guess's answer is known."""

    letter: str  # Or a whole word.
    hit: bool
    best: str  # As a hint gives it. Others may be as good.
    chance_before: float
    chance_after: float
    proved: bool
    verdict: str  # "best", "good", "inaccuracy", "mistake", "blunder" or "repeat".
    board: str
    candidates: int
    could_hit: bool = field(default=True, metadata=NOT_IN_JSON)

    def loss(self) -> float:
        return self.chance_before - self.chance_after


@dataclass(frozen=True)
class Review:
    word: str
    result: str  # "won", "lost" or "unfinished".
    guesses: list[ReviewedGuess]
    listed: bool = True  # If not, the chances are estimates: the advisor's, unless `added`.
    ignored: list[str] = field(default_factory=list)  # Guesses after the end of the game.
    cheated: bool = False  # Whether the setter was free to change its word.
    added: bool = False  # For want of advice in the language, the word was added to the list.
    hints: int = 0  # Letters that were shown for a life each. They are no guesses.
    clued: bool = False  # The guesser had a clue, so the chances are the advisor's, given that.

    @property
    def worst(self) -> int | None:
        """The index of the guess that threw most away, if any threw something away."""
        losses = [guess.loss() for guess in self.guesses]
        return losses.index(max(losses)) if any(losses) else None

    @property
    def summary(self) -> str:
        sentences = [self._costliest()]
        if self.cheated:
            sentences += [
                "The setter cheated: it could change its word after every guess, to any that still"
                " fitted. The chances are those against an honest setter."
            ]
        elif self.result == "lost" and self.worst is None and self.guesses and not self.hints:
            sentences += ["The loss was bad luck."]
        if self.hints:
            sentences += ["Hints are not judged, but each has cost a life."]
        if self.added:
            sentences += ["The word is not listed, so these are the chances if it were."]
        elif self.clued:
            sentences += ["These are the advisor's estimates, for a guesser who knew the clue."]
        elif not self.listed:
            sentences += ["The word is not listed, so these are the advisor's estimates."]
        elif not all(guess.proved for guess in self.guesses):
            sentences += ["That is not proved."]
        if self.ignored:
            sentences += [f"Ignored, as the game was over: {', '.join(self.ignored)}."]
        return " ".join(sentences)

    def _costliest(self) -> str:
        if (index := self.worst) is None:
            return "No guess gave up any chance to win."
        worst = self.guesses[index]
        before, after = percent(worst.chance_before), percent(worst.chance_after)
        change = f"from {before} to {after}" if before != after else f"just below {before}"
        is_fatal = self.result == "lost" and worst.verdict == "blunder" and not self.cheated
        return (
            f"{'The game was thrown away at' if is_fatal else 'The costliest was'} guess"
            f" {index + 1}: {worst.letter} in place of {worst.best} took the chance to win"
            f" {change}."
        )

    @property
    def notes(self) -> list[str]:
        """What a reader needs to know to follow this review."""
        verdicts = {guess.verdict for guess in self.guesses}
        notes = [
            "Before and after: the chance to win with best play, the answer being still unknown.",
            *(f"{name.title()}: {text}." for name, text in _MEANINGS.items() if name in verdicts),
        ]
        best = [guess for guess in self.guesses if guess.verdict == "best"]
        if any(guess.letter != guess.best for guess in best):
            notes += ["Several guesses can tie for best. The one named is the likeliest to hit."]
        if any(not guess.hit for guess in best):
            notes += [
                "A miss can be the best guess: it is judged on all the words that still fitted,"
                " not on the one that turned out to be the secret."
            ]
        return notes
