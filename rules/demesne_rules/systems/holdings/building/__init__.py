"""Projects and their clocks."""
