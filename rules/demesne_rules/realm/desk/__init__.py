"""How matters are answered: by the DM, by policy, by a ruler, or by silence."""
