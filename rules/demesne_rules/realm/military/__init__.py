"""Orders about forces that every rule system shares."""
