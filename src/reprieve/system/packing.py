"""JSON as short text that fits in a link. That hides it from a glance, and is no encryption."""

import base64
import json
import zlib
from typing import Any

_MOST_BYTES = 4 << 20


def packed(value: object) -> str:
    """URL-safe Base64, with no padding, of the zlib form of the JSON."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    data = zlib.compress(text.encode(errors="replace"), 9)
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def unpacked(text: str) -> Any:
    """It raises `ValueError` if the text was changed or cut short."""
    try:
        reader = zlib.decompressobj()
        data = reader.decompress(base64.urlsafe_b64decode(text + "=="), _MOST_BYTES)
        return json.loads(data if reader.eof else b"")
    except (zlib.error, RecursionError) as error:
        raise ValueError from error
