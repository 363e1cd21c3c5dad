"""A DM's workbook of a running campaign, read into a scenario."""
