"""Why a letter is advised, where another is likelier to hit."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from reprieve.game import Position
from reprieve.guessers.results import LetterValue

_MOST_NAMED = 3
_SAME_HIT = 0.005  # Chances that are so near look the same once they are rounded.


def reason_for(
    position: Position, letters: Sequence[LetterValue], secrets: Iterable[tuple[str, float]]
) -> str | None:
    """The advised letter is the first. `secrets` may be named, and the likeliest is the first."""
    if not letters:
        return None
    advised, rival = letters[0], max(letters, key=lambda one: one.hit)
    if advised.letter in position.partial:
        return f"The letter {advised.letter} may stand in more places, and asking costs no life."
    if rival.hit - advised.hit < _SAME_HIT:
        return None
    start = f"Although {rival.letter} is likelier to hit, {advised.letter}"
    if words := _told_apart(position, advised.letter, rival.letter, dict(secrets)):
        first, *others, last = words
        if others:
            return f"{start} tells {', '.join([first, *others])} and {last} apart."
        return f"{start} tells {first} from {last}."
    return f"{start} wins more often when the likeliest words are played out."


def _told_apart(
    position: Position, letter: str, rival: str, secrets: Mapping[str, float]
) -> list[str]:
    """The likeliest words that get one answer to `rival`, and each another to `letter`."""
    groups = defaultdict[Position, dict[Position, str]](dict)
    for word in secrets:
        groups[position.reply(rival, word)].setdefault(position.reply(letter, word), word)
    split = (list(group.values())[:_MOST_NAMED] for group in groups.values() if len(group) > 1)
    return max(split, key=lambda words: sum(secrets[word] for word in words[1:]), default=[])
