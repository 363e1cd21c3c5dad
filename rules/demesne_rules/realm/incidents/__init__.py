"""What befalls a domain, and what it gains and loses by it."""
