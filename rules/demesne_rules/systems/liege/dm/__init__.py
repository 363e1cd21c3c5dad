"""The DM's hand on this system."""
