"""Questions that take many searches: reviews, checks of a strategy, surveys of a list."""
