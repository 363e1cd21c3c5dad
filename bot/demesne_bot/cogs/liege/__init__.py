"""The commands of the liege rules."""
