"""Reading and writing the files in which DMs keep maps."""
