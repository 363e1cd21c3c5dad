"""The DM's commands under any rules."""
