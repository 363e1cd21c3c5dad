"""Walls, and the ways of taking them and the land behind them."""
