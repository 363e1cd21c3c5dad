"""A campaign's own changes to the tables: reading them, showing them and putting them in force."""
