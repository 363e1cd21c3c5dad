"""Holdings: forts, the territory that they guard, and the settlements that grow in it."""
