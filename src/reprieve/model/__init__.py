"""The letter model, which plays words that are on no list. See docs/unlisted.md."""

from reprieve.model.learning import learn
from reprieve.model.letters import LetterModel, Outlook

__all__ = ["LetterModel", "Outlook", "learn"]
