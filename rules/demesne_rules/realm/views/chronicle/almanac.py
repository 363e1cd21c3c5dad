"""What a quiet gazette tells of the realm. All of it can be read from everyone's map."""

from collections import Counter
from collections.abc import Iterator

from demesne_rules.engine.calendar import MONTH, YEAR, Season, season_of
from demesne_rules.engine.words.text import capital, counted, listed, some, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.correspondents import AlmanacEntry
from demesne_rules.realm.chronicle.headlines import headlines_of_year
from demesne_rules.realm.domains.domains import Domain, name_of, vassals_of
from demesne_rules.realm.domains.rulers import Ruler, ruler_name
from demesne_rules.realm.land.hexes import Hex, Region, Settlement, hexes_in, hexes_of

_MEMORABLE = 50
_MOST_NAMED = 4
_MOST_REGIONS = 40
_SAYINGS = {
    Season.FALL: (
        "Mend the roof while the ladder is dry, and the treaty while the neighbour is.",
        "A lord who counts his geese in the fall will know in spring whom to hang.",
        "When the swallows leave early, buy salt.",
    ),
    Season.WINTER: (
        "No army was ever beaten by a fireside, and many were by a ditch.",
        "Long nights make long letters, and long letters make short wars.",
        "A debt that is carried through the winter has kittens.",
    ),
    Season.SPRING: (
        "When the fords go down, look to your gate.",
        "The first cuckoo and the first herald both repeat themselves.",
        "A boundary stone walks furthest in the spring.",
    ),
    Season.SUMMER: (
        "Dust on the road is a bride or an army. Lay in bread for either.",
        "A moat is judged in summer, and a steward in winter.",
        "Oaths sworn in the shade should be read again in the sun.",
    ),
}


def almanac(view: World) -> Iterator[AlmanacEntry]:
    yield from _anniversaries(view)
    domains = [domain for domain in view.all(Domain) if not domain.ended]
    land = {domain.id: hexes for domain in domains if (hexes := hexes_of(view, domain.id))}
    for domain, hexes in land.items():
        ruler = capital(ruler_name(view, domain))
        yield AlmanacEntry("portrait", f"{ruler} holds {_described(hexes)}.")
    if len(land) > 1:
        first, second, *_ = sorted(land, key=lambda domain: -len(land[domain]))
        names, lead = (
            [name_of(view, d) for d in (first, second)],
            len(land[first]) - len(land[second]),
        )
        text = f"{names[0]} is the widest domain, {counted(lead, 'hex')} ahead of {names[1]}."
        yield AlmanacEntry(
            "widest", text if lead else f"No domain on the map is wider than {listed(names, 'or')}."
        )
    yield from _free_land(view)
    for each in domains:
        if vassals := [name_of(view, vassal) for vassal in vassals_of(view, each.id)]:
            who = listed(vassals) if len(vassals) <= _MOST_NAMED else some(vassals, _MOST_NAMED)
            yield AlmanacEntry("fealty", f"{each.name} has the homage of {who}.")
        if (seat := view.find(Ruler, each.id)) and seat.heir:
            yield AlmanacEntry("heir", f"{seat.heir} is heir to {ruler_name(view, each.id)}.")
    for saying in _SAYINGS[season_of(view.week)]:
        yield AlmanacEntry("saying", f"“{saying}”")


def _anniversaries(view: World) -> Iterator[AlmanacEntry]:
    then = view.week - YEAR
    for headline in headlines_of_year(view, then):
        if headline.weight >= _MEMORABLE and abs(headline.week - then) <= MONTH:
            yield AlmanacEntry("anniversary", f"A year ago: {headline.text}")


def _free_land(view: World) -> Iterator[AlmanacEntry]:
    named = [region for region in view.all(Region) if not region.unnamed]
    for region in named[:_MOST_REGIONS]:
        hexes = hexes_in(view, region) if view.find(Hex, region.seat) else []
        if hexes and not any(hex_.holder for hex_ in hexes):
            yield AlmanacEntry(
                "free land",
                f"No banner flies over {region.name}: {_described(hexes, region.name)}.",
            )


def _described(hexes: list[Hex], called: str = "") -> str:
    ((terrain, most),) = Counter(hex_.terrain for hex_ in hexes).most_common(1)
    size = counted(len(hexes), "hex")
    text = f"{size} of {terrain}" if most == len(hexes) else f"{size}, chiefly {terrain}"
    for kind in reversed(Settlement):
        if seat := next((hex_ for hex_ in hexes if hex_.settlement is kind), None):
            is_named = seat.name not in ("", called)
            where = f"the {kind} of {seat.name}" if is_named else with_article(kind)
            return f"{text}, with {where}"
    return text
