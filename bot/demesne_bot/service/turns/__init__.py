"""When turns run, and who is ready for them."""
