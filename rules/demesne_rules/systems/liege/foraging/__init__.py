"""Living off the land, levying from it and burning it."""
