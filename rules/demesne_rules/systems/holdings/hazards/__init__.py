"""The Hazard Die and what it brings."""
