"""The chapter of the rules on war."""

from collections.abc import Iterator

from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.world import World
from demesne_rules.realm.views.military.battle_rules import battle_pages
from demesne_rules.realm.views.military.morale import morale_pages
from demesne_rules.realm.views.military.scouting import scouting_pages
from demesne_rules.realm.views.military.sieges import siege_pages
from demesne_rules.realm.views.military.sorties import sortie_pages
from demesne_rules.realm.views.rulebook import Page


def war_pages(world: World) -> Iterator[Page]:
    parts = battle_pages, morale_pages, siege_pages, scouting_pages, sortie_pages
    pages = [page for part in parts for page in part(world)]
    yield Page(
        "Waging war",
        "Attacking, besieging, foraging or torching another's land starts a war, and crossing a "
        "border does not. /force attack shows the route, the food and your odds before you "
        "confirm. Enemies that meet fight that day, with their allies and vassals in the hex. "
        "Walls are besieged or assaulted, and a region falls to whoever holds its seat. A war "
        "lasts until both accept a /peace offer, or one gives in.",
        [Line("The numbers are under", " · ".join(page.name for page in pages))],
    )
    yield from pages
