"""Treasuries, payments and debts."""
