"""Builders, warlords and schemers: what they remember, and what they do beyond caretaking."""
