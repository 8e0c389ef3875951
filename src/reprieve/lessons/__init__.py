"""A word list for a class to play with no engine, and the results that come back."""
