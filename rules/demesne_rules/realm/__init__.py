"""What exists under any rules."""
