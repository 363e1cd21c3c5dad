"""Caretakers, and the temperaments of rulers without a player."""
