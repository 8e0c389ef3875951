"""The letter model, which plays words that are on no list. See docs/unlisted.md."""
