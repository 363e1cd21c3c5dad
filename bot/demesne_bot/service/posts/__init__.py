"""The outbox: what is posted, where, and for whom."""
