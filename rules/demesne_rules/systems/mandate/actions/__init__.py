"""What a nation can attempt, and how it is rolled."""
