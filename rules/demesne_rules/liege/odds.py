"""Exact chances, under the name by which this system's rules import them."""

from demesne_rules.core.odds import odds, percent

__all__ = ["odds", "percent"]
