"""Building: one kind of project, to which a system adds its terms."""
