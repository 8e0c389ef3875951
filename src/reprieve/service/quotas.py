"""What one workspace allows, as a server shares it among its visitors. The manual states these."""

UPLOAD_BYTES = 8 << 20  # Also once expanded.
GAME_BYTES = 256 << 10  # For a new game, which names the words that were dealt before.
REQUEST_BYTES = 16 << 10  # Of any other request.
MOST_LIVES = 64
MOST_GIVEN = 200  # Characters, with any commas.
MOST_LANGUAGE = 20

HINT_SECONDS = 5
LETTERS_SECONDS = 4
REVIEW_SECONDS = 10
USUAL_SOLVE_SECONDS, SOLVE_SECONDS = 120, 300

SHORT_SEARCH_BYTES = 128 << 20
LONG_SEARCH_BYTES = 1 << 30

# How many run at once, and how many more may wait.
HINTS = 8, 120
ANALYSES = 2, 30
SOLVES = 2, 0

STORED_LISTS = 8
STORED_GAMES = 200
STORED_STRATEGIES = 4
