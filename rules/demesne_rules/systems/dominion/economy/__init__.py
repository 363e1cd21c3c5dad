"""Income, dues and the monthly statement."""
