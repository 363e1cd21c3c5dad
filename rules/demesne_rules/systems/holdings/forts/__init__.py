"""Forts, their garrisons and their upkeep."""
