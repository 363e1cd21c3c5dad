"""Prompts for open matters, and their answers."""
