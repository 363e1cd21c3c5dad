"""The Discord bot around the rules."""
