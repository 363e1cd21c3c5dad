"""A campaign as a file, and back."""
