"""How the map, and changes to it, read."""
