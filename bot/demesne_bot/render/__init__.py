"""How reports look on Discord."""
