"""Domain encounters: reports from the wild, and audiences at the gate."""
