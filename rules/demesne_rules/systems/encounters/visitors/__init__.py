"""Visitors and what they bring."""
