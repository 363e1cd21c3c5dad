"""The commands of the holdings rules."""
