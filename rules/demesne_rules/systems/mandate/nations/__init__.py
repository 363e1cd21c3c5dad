"""A nation's sheet, and its making."""
