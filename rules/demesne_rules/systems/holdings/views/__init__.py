"""How this system reads."""
