VERSION = "0.1.0"


def provenance(list_sha256: str | None) -> dict[str, str | None]:
    """What a citation needs to know of a result. The hash is None where no list took part."""
    return {"version": VERSION, "list_sha256": list_sha256}
