"""How forces, their orders and their news read."""
