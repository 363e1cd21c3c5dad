"""The map: reading it from files, laying it over a game, editing it and writing it out."""
