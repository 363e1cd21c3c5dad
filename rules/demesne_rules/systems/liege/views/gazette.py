"""What the gazette makes of this system's facts."""

from collections.abc import Iterable, Iterator

from demesne_rules.engine.calendar import SEASON, YEAR
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.words.text import capital, counted, listed, some
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.correspondents import (
    Correspondent,
    Hearsay,
    Standing,
    Story,
    Talk,
    varied,
)
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.rulers import spokesman, titled_name
from demesne_rules.realm.land.hexes import Hex, Region, holder_of
from demesne_rules.systems.liege.foraging.torch import Torched
from demesne_rules.systems.liege.pacts.offers import PactEnded
from demesne_rules.systems.liege.pacts.pacts import PactKind, PactProclaimed
from demesne_rules.systems.liege.seasons.outlook import FirstFallCame, SummerCame
from demesne_rules.systems.liege.seasons.plague import Plague, PlagueContained, PlagueStruck
from demesne_rules.systems.liege.seasons.population import FallCame
from demesne_rules.systems.liege.seasons.quarantine import QuarantineImposed, QuarantineLifted
from demesne_rules.systems.liege.seasons.weather import (
    HarvestCame,
    HarvestReported,
    LocalWinterCame,
    WinterCame,
)
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.relief import ReliefGiven
from demesne_rules.systems.liege.unrest.revolts import RevoltBegan, RevoltEnded

_MOST_NAMED = 4
_SUMMER = (
    "{} has come, when weddings are held and treaties sealed.",
    "{} is here, and the roads are dry enough for brides and envoys.",
    "{} opens, and whatever was promised in the cold must now be signed.",
    "It is {} again: heralds are airing their tabards for the weddings.",
    "{} brings long days, and the season for sealing pacts.",
)
_FALL = (
    "{} has come, and the people have been counted.",
    "{} is here, and the reeves have been from door to door with their tally sticks.",
    "{} opens with the count of the year's cradles and graves.",
    "It is {} again: the seed is going in, and every hearth has been counted.",
    "{} brings the census, and each ruler learns who is left to tax.",
)
_HARVEST = (
    "The harvest is in, and stripped land can be foraged again.",
    "The harvest is in, and there is forage once more where armies left none.",
    "The harvest is in. Even land that was picked bare has something for a forager.",
    "The harvest is in, which is good news for millers and for foragers.",
    "The harvest is in, and last year's stripped fields can feed an army again.",
)
_CONTAINED = (
    "The plague goes no further.",
    "The plague has stopped spreading.",
    "No new village has the plague.",
    "The plague keeps to the places that it has.",
    "The plague has come to a halt on the roads.",
)
_SEALINGS = {
    PactKind.MARRIAGE: (
        "{} and {} are kin from this day.",
        "{} and {} sat at one table, and were civil until the last course.",
        "{} brought the musicians, and {} the better wine.",
        "{} wept at the wedding, and {} counted the gifts.",
        "{} and {} must now put up with each other's relations.",
    ),
    PactKind.ALLIANCE: (
        "{} and {} have sworn to have the same enemies.",
        "{} and {} clasped hands where everyone could see.",
        "Whoever quarrels with {} must now reckon with {}.",
        "{} and {} have exchanged swords, hilt first.",
        "The banner of {} hangs in the hall of {}.",
    ),
    PactKind.TRADE: (
        "{} and {} have agreed on the tolls.",
        "{} and {} each believe that they had the better of it.",
        "The carters are blessing {}, and the smugglers cursing {}.",
        "{} and {} have settled at last on the size of a bushel.",
        "The first cart from {} carried a present for {}.",
    ),
}


def _story(fact: Fact, view: World) -> Story | None:
    match fact:
        case RevoltBegan():
            ruler = spokesman(view, fact.against)
            against = "" if ruler == fact.region else f", against {ruler}"
            text = f"Revolt in {_in_a_sentence(view, fact)}{against}."
            return Story(82, text, fact.words, "Revolts break out against {}.")
        case RevoltEnded():
            return _revolt_over(view, fact)
        case PactProclaimed():
            rulers = (titled_name(view, side) or name_of(view, side) for side in fact.sides)
            detail = capital(varied(view, _SEALINGS[fact.kind]).format(*rulers))
            return Story(44 if fact.kind is PactKind.TRADE else 64, detail=detail)
        case PactEnded():
            return Story(66)
        case PlagueContained():
            return Story(24, varied(view, _CONTAINED))
        case QuarantineImposed():
            return _quarantine(view, fact, 24, "set")
        case QuarantineLifted():
            return _quarantine(view, fact, 22, "lifted")
        case PlagueStruck():
            places = _lands(view, (each.region for each in fact.infections))
            text = f"Plague {'breaks out' if fact.is_outbreak else 'spreads'} in {places}."
            holders = dict.fromkeys(each.holder for each in fact.infections if each.holder)
            return Story(74 if fact.is_outbreak else 63, text, fact.story, domains=list(holders))
        case WinterCame(weather=row):
            text = f"Winter's weather: {row.name}."
            return Story({"bad": 59, "good": 38}.get(row.tone, 23), text, fact.story)
        case LocalWinterCame():
            rows = view.tables(LiegeTables).weather.rows
            kinds = [
                f"{row.name.lower()} in {counted(regions, 'region')}"
                for row in rows
                if (regions := fact.regions.get(row.id))
            ]
            text = f"Winter's weather: {listed(kinds)}." if kinds else "Winter has come."
            return Story(23, text, fact.story)
        case HarvestCame():
            return Story(23, varied(view, _HARVEST), fact.story)
        case SummerCame():
            return Story(15, varied(view, _SUMMER).format(view.calendar.season_name(3 * SEASON)))
        case FallCame():
            left, detail = sum(map(bool, fact.markers_left.values())), ""
            if left:
                detail = f"The plague remains in {counted(left, 'region')}."
            elif fact.markers_left:
                detail = "The plague has abated everywhere."
            return Story(15, varied(view, _FALL).format(view.calendar.season_name(0)), detail)
        case FirstFallCame():
            ahead = (
                "Winter brings the weather and perhaps plague, spring the harvest, and summer "
                "weddings. Next fall the people are counted, and the unhappy may revolt."
            )
            return Story(15, "It is planting season.", ahead)
    return None


def _revolt_over(view: World, fact: RevoltEnded) -> Story:
    where, seat = _in_a_sentence(view, fact), view.find(Hex, fact.place or "")
    if seat is None or seat.holder is None:
        return Story(57, f"The revolt in {where} is over.")
    text = f"The revolt in {where} is over, and {spokesman(view, seat.holder)} is obeyed again."
    return Story(57, text, "", "Rebels lay down their arms in the lands of {}.", (seat.holder,))


def _in_a_sentence(view: World, fact: RevoltBegan | RevoltEnded) -> str:
    seat = view.find(Hex, fact.place or "")
    return f"hex {seat.id}" if seat and view.get(Region, seat.region).unnamed else fact.region


def _quarantine(
    view: World, fact: QuarantineImposed | QuarantineLifted, weight: int, done: str
) -> Story:
    seat = view.find(Hex, fact.place or "")
    if seat is None or seat.holder is None:
        return Story(weight)
    region, holder = view.get(Region, seat.region), name_of(view, seat.holder)
    place = f"hex {seat.id}" if region.unnamed else f"the region of {region.name}"
    if region.name != holder:
        place += f", in {holder}"
    together = f"Quarantines are {done} in parts of {{}}."
    return Story(weight, f"A quarantine is {done} in {place}.", "", together, (seat.holder,))


def _lands(view: World, regions: Iterable[Region]) -> str:
    """A region without a name goes by its holder's, which then stands for all of that domain."""
    held = [(region, holder_of(view, region)) for region in regions]
    whole = {holder for region, holder in held if holder and region.unnamed}
    names = []
    for region, holder in held:
        unnamed = name_of(view, holder) if holder else "unclaimed land"
        names.append(unnamed if region.unnamed or holder in whole else region.name)
    return _named(list(dict.fromkeys(names)))


def _named(names: list[str]) -> str:
    return listed(names) if 0 < len(names) <= _MOST_NAMED else some(names, _MOST_NAMED)


def _overheard(fact: Fact, view: World) -> Hearsay | None:
    match fact:
        case Torched() if (site := view.find(Hex, fact.place or "")) and site.holder:
            return Hearsay("burning", site.holder, site.id)
        case ReliefGiven():
            return Hearsay("relief", fact.domain, fact.region.seat)
        case HarvestReported() if not fact.words:
            seen = [each for each in fact.regions if view.find(Hex, each.region.seat)]
            for tone in ("bad", "good"):
                alike = [each for each in seen if each.row.tone == tone]
                if 2 * len(alike) > len(seen):
                    return Hearsay(f"{tone} harvest", fact.domain, alike[0].region.seat)
    return None


def _standing(view: World) -> Iterator[Standing]:
    stricken = filter(None, (view.find(Region, plague.region) for plague in view.all(Plague)))
    if seen := [region for region in stricken if view.find(Hex, region.seat)]:
        holders = [holder for region in seen if (holder := holder_of(view, region))]
        yield Standing(f"The plague lingers in {_lands(view, seen)}.", holders)
    if view.week % YEAR == SEASON:
        yield Standing("Winter is the season to arrange marriages and alliances: /pact propose.")


_TALK = {
    "burning": Talk(
        65,
        (
            "The sky over {domain} was red for two nights, and it was not stubble that burned.",
            "A friar walked a whole day in {domain} without passing a roof.",
            "Ash has been falling on washing, downwind of {domain}.",
        ),
    ),
    "bad harvest": Talk(
        55,
        (
            "Millers in {domain} have time on their hands this year.",
            "They are putting bark in the bread in {domain}, a pedlar says.",
            "Reapers came home early from {domain}. There was little to cut.",
            "Grain dealers have been seen riding toward {domain}, smiling.",
            "{ruler} was seen in a thin field, rubbing an ear of barley and saying nothing.",
        ),
    ),
    "good harvest": Talk(
        41,
        (
            "They have run out of sacks in {domain}.",
            "Even the mice are fat in {domain} this year, the carters say.",
            "Reapers back from {domain} complain of nothing but their backs.",
            "A barn in {domain} is said to have burst.",
            "{ruler} is taking the credit for the harvest, and there is plenty to take.",
        ),
    ),
    "relief": Talk(
        29,
        (
            "Bread is being given away at the gates in {domain}.",
            "Beggars on every road are asking the way to {domain}.",
            "{ruler} has fed the poor, who are wondering what it will cost them.",
        ),
    ),
}

CORRESPONDENT = Correspondent(_story, _overheard, _TALK, _standing)
