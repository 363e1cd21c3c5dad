"""Savants, sorcerers and their Charms."""
