"""What this system adds to the realm's own pages."""

from demesne_rules.engine.words.reports import Line

XP_FROM_INCOME = Line("Each month", "1 for each gp", "of resource income and tax")
