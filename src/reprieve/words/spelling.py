"""The one way that each word is written inside Reprieve."""

import unicodedata

MAX_LENGTH = 64


def fold_case(text: str) -> str:
    """Lower case, with accents composed. Each letter stays one character."""
    if text.isascii():
        return text.lower()
    composed = unicodedata.normalize("NFC", text)
    # Left to itself, İ would lower to two characters, and Σ to one of two by its place.
    return composed.replace("İ", "i").lower().replace("ς", "σ")
