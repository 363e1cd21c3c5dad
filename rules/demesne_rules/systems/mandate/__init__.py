"""The Mandate of Heaven: nations that scheme, trade and make war in rounds."""
