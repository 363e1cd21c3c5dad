"""Maps and charts as PNG. Drawing takes a while, so the bot does it off the event loop."""
