"""How the realm reads."""
