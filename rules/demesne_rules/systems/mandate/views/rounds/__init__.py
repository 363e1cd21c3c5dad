"""How a round reads: its queues, its rolls and its records."""
