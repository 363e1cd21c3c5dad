"""Hexes, regions and their people."""
