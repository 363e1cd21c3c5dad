"""The commands of the encounters rules."""
