"""Questions that take many searches: reviews, checks of a strategy, whole lists solved."""
