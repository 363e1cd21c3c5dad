"""Why the bot's rulers act under these rules."""
