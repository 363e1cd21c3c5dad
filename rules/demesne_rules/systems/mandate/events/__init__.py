"""The seven Events."""
