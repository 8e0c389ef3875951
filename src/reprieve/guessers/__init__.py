"""The ways to choose a letter, behind one interface: proved play, the letter model, the advisor."""
