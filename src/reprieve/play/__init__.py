"""Games: players against setters, and the engine against a person."""
