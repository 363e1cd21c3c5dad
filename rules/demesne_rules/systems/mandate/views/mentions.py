"""What this system adds to the realm's own pages."""

from demesne_rules.engine.words.reports import Line

STANDING_CHOICES = Line("A nation's Events, offers and upkeep", working="/mandate standing")
