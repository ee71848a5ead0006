"""Races against simple strategies: thousands for a designer, or one for a player. Nothing here names a game."""
