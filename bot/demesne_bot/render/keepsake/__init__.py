"""The chronicle as one web page, which needs nothing else to be read."""
