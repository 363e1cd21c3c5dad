"""The rulebooks' numbers as data, and house rules laid over them."""
