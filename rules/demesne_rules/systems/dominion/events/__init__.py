"""The year's natural and unnatural events."""
