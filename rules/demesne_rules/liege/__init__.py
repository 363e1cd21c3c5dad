"""LIEGE: the farming year, armies that live off the land, unrest and revolt."""
