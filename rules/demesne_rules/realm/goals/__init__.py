"""What a campaign is played for: its goals, its end and its final standings."""
