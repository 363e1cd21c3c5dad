"""Gaining and sharing a domain, and rulers' dealings with each other."""
