"""Gives the columns of those rows their roles."""
