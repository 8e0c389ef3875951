"""Whether a cluster runs the same software as its client."""

from typing import Any

from reprieve.sweeps.worker import mismatch
from reprieve.system.errors import ReprieveError
from reprieve.system.version import VERSION


def require_same(client: Any, seconds: float) -> None:
    """Dask's own report comes first, as it is plain data. Code would crash another Python."""
    report = client.sync(client.get_versions, callback_timeout=seconds)
    ours, parties = _software(report["client"]), {"the scheduler": report["scheduler"]}
    parties |= {f"the worker at {address}": own for address, own in report["workers"].items()}
    for party, theirs in parties.items():
        for name, version in _software(theirs).items():
            if version != ours[name]:
                raise ReprieveError(
                    f"{party} has {name} {version}, and this is {name} {ours[name]}:"
                    " install the same"
                )
    _require_reprieve(client, list(report["workers"]), seconds)


def _software(report: Any) -> dict[str, str]:
    packages = report["packages"]
    return {
        "Python": ".".join(packages["python"].split(".")[:2]),
        "Dask": packages["dask"],
        "Dask distributed": packages["distributed"],
    }


def _require_reprieve(client: Any, workers: list[str], seconds: float) -> None:
    # Local, so that it travels whole to a worker with no Reprieve.
    def version() -> str | None:
        try:
            import reprieve.system.version
        except ImportError:
            return None
        return reprieve.system.version.VERSION

    ours = VERSION
    found = client.run(version, workers=workers, on_error="ignore", callback_timeout=seconds)
    for address, theirs in found.items():
        if theirs != ours:
            raise ReprieveError(mismatch(address, theirs, ours))
    if not client.run_on_scheduler(version):
        raise ReprieveError("the scheduler has no Reprieve, and needs it to read the work")
