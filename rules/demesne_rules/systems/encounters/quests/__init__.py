"""Quests and projects."""
