"""Keeping Discord in step with the outbox."""
