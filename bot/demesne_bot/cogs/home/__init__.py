"""/home: one panel from which a domain is ruled, or a campaign run."""
