"""Reading a strategy file of either kind."""

from reprieve.atomic import AnyPath
from reprieve.mixed import file as mixed_file
from reprieve.mixed.mix import Mixes
from reprieve.strategy import document, file
from reprieve.strategy.plan import Contents


def read_either(path: AnyPath) -> Contents | Mixes:
    loaded = document.load(path)
    return mixed_file.parse(loaded) if loaded.is_mixed else file.parse(loaded)
