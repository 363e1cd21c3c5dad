"""How coin, and what it buys, read."""
