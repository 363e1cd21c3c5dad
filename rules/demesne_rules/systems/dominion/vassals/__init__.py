"""Titles, oaths, grants and the Call to Arms."""
