"""Commands that anyone on the server can use."""
