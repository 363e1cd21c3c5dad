"""What rulers without a player do under these rules."""
