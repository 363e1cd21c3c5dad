"""The commands of the Mandate of Heaven."""
