"""This system's figures: on the sheet, explained and foreseen."""
