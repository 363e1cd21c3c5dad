"""Database migrations, which the bot runs when it starts."""
