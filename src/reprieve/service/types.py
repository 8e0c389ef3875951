"""The values, errors and constants that front ends share with the layers below.

A result that only one area gives, such as a review, comes from that area's module.
"""

from reprieve.engine import HINT_SECONDS
from reprieve.engine.results import Opening, Solution
from reprieve.game import BLANK, Goal, Position
from reprieve.game.boards import SLASH
from reprieve.game.goal import DEFAULT_LIVES, OBJECTIVES
from reprieve.game.guesses import Tried
from reprieve.game.notation import MAX_BOARD, spaced
from reprieve.game.rules import MAX_LETTERS
from reprieve.game.spelling import ACCENTS, SHOWN
from reprieve.strategy import Strategy
from reprieve.system.errors import (
    ReprieveError,
    ReprieveWarning,
    argument,
    needs_extra,
    one_of,
    quoted,
    require_function,
    whole_number,
)
from reprieve.system.files import AnyPath, TooLargeError
from reprieve.system.limits import Limits
from reprieve.system.plain import json_names, plain
from reprieve.system.progress import Progress, Watcher
from reprieve.system.version import VERSION
from reprieve.words import BUILT_IN, Lengths, Source, WordList
from reprieve.words.entries import LAYOUTS
from reprieve.words.exclusions import KINDS
