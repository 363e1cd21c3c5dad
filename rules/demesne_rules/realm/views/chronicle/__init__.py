"""How the public history reads."""
