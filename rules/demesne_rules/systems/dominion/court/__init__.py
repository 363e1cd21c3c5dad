"""Holidays, tournaments and guests."""
