"""Forces in the field."""
