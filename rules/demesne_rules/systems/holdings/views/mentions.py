"""What this system adds to the realm's own pages."""

from demesne_rules.engine.words.reports import Line

XP_FROM_BUILDING = Line("Each finished fort, settlement or road", "1 for each d", "paid for it")
AUTOMATIC_MAINTENANCE = Line("Paying for forts' maintenance", "", "/fort maintain with automatic")
