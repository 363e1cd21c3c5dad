"""Marriages and treaties."""
