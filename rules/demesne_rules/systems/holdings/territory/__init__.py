"""The land that Influence claims."""
