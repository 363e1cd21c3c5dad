"""How the campaign as a whole reads."""
