"""Reprieve: the Hangman engine that plays perfectly and proves it."""

from reprieve.system.version import VERSION as __version__  # noqa: F401, N811


def __getattr__(name: str) -> object:
    """The names of `api` load on first use, so that a command loads only the layers it needs."""
    if name == "__all__" or not name.startswith("_"):
        from importlib import import_module

        api = import_module("reprieve.api")
        globals().update({public: getattr(api, public) for public in [*api.__all__, "__all__"]})
    if name not in globals():
        raise AttributeError(f"module 'reprieve' has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    __getattr__("__all__")
    return list(globals())
