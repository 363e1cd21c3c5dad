"""BECMI dominions: income, dues, growth and the confidence of the people."""
