"""The commands of the dominion rules."""
