"""How the bot's rulers, and the dilemmas that involve them, read."""
