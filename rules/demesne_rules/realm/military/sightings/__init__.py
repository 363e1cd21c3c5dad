"""What a court knows of the troops of others."""
