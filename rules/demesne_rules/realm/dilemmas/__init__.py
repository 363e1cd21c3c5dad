"""Hard choices that the bot puts to a player where no DM would."""
