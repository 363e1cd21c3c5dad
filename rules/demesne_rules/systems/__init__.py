"""The five rule systems. None imports another."""
