"""Creatures, and reports of them."""
