"""Steps for what is stored under any rules."""
