"""Loads, decides and saves, one transaction an order. Nothing here waits for Discord."""
