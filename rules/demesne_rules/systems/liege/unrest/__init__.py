"""Unrest and revolts."""
