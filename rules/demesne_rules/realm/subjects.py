"""What a system can own. A rule asks whether a subject has rules in play, and never whose."""

from enum import StrEnum


class Subject(StrEnum):
    LAND = "Domains live by their land, through a year of four seasons"
    INCOME = "Land pays coin and services each month, and a statement closes the books"
    LABOUR = "People give work toward projects, unless their land pays an income"
    CONFIDENCE = "The people's regard for their ruler is scored"
    FEALTY = "Rulers have titles, and vassals owe dues"
    BIRTHS = "A yearly roll settles births and deaths"
    PLAGUE = "Plague breaks out and spreads by its own rules"
    UNREST = "Regions have unrest, and revolt"
    FORAGE = "Forces can live off the land, and so must eat when away from home"
    RECRUITING = "Levies are called up region by region, and in no other way"
    PACTS = "Marriages, alliances and trade are sealed by the seasons' custom"
    FORTS = "Forts claim the land, and roads and settlements are built under them"
    WILDERNESS = "What comes out of the wild is rolled on the creature tables"
    VISITORS = "Visitors bring wares and quests"
    NATIONS = "Domains are nations, which act in rounds"
