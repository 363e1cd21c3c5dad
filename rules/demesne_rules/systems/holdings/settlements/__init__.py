"""Development, labor and production."""
