"""Text in and out: names, forms, reports and their wording."""
