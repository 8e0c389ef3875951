from reprieve.api import *  # noqa: F403
from reprieve.api import __all__ as __all__

__version__: str
