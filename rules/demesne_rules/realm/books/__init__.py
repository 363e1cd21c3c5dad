"""Explaining, adjusting and forecasting a domain's figures."""
