"""What people look up: inboxes, the chronicle and records."""
