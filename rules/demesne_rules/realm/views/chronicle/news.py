"""What the gazette makes of the facts that hold under any rules."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH, SEASON, YEAR
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.words.text import capital, counted, with_article
from demesne_rules.engine.words.wording import Reader, word
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.correspondents import (
    Correspondent,
    Hearsay,
    Standing,
    Story,
    Talk,
)
from demesne_rules.realm.chronicle.proclamations import RulerProclaimed
from demesne_rules.realm.diplomacy.alliances import AllyAnswered
from demesne_rules.realm.diplomacy.conquest import DomainFell, MadeVassal
from demesne_rules.realm.diplomacy.relations import wars
from demesne_rules.realm.diplomacy.war_and_peace import AllianceEnded, WarBegan, WarEnded
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.ending import DomainIsNoMore
from demesne_rules.realm.domains.petitions import DomainFounded
from demesne_rules.realm.domains.rulers import spokesman
from demesne_rules.realm.domains.succession import RulerChanged
from demesne_rules.realm.goals.campaign_end import CampaignEnd, last_month
from demesne_rules.realm.incidents.lairs import LairFought
from demesne_rules.realm.incidents.threats import ThreatIgnored, ThreatMet
from demesne_rules.realm.land.hexes import FortKind, Hex, Region, Settlement
from demesne_rules.realm.land.places import place_name
from demesne_rules.realm.land.settling import LandClaimed
from demesne_rules.realm.land.tenure import LandPassed
from demesne_rules.realm.military.combat.battlefields import BattleFought, battle_summary
from demesne_rules.realm.military.field.borders import BorderCrossed
from demesne_rules.realm.military.sieges.occupation import LandTaken
from demesne_rules.realm.military.sieges.plunder import LandPlundered
from demesne_rules.realm.military.sieges.pressing import SiegeEnded
from demesne_rules.realm.military.sieges.sieges import Siege
from demesne_rules.realm.military.sieges.storming import GarrisonSurrendered, SiegeLaid
from demesne_rules.realm.projects.projects import Finished
from demesne_rules.realm.projects.works import benefit_of, walls_of
from demesne_rules.realm.views.chronicle.almanac import almanac

_PLAIN_TO_SEE = {*FortKind, *Settlement, "road", "bridge"}
_WEIGHTS: dict[type[Fact], int] = {
    DomainIsNoMore: 100,
    DomainFell: 95,
    MadeVassal: 92,
    WarBegan: 90,
    LandTaken: 80,
    LandPassed: 74,
    AllyAnswered: 72,
    GarrisonSurrendered: 68,
    AllianceEnded: 60,
    LandPlundered: 58,
    RulerChanged: 60,
    DomainFounded: 55,
}


def _story(fact: Fact, view: World) -> Story | None:
    match fact:
        case WarEnded(sides=(one, other)):
            return Story(85, f"{name_of(view, one)} and {name_of(view, other)} are at peace.")
        case RulerProclaimed():
            text = "Heralds have cried a proclamation from {}."
            return Story(18, text.format(spokesman(view, fact.domain)), together=text)
        case BattleFought():
            return Story(75, battle_summary(view, fact), fact.words)
        case LandClaimed(region=region):
            land = f"new land at hex {region.seat}" if region.unnamed else region.name
            text = f"{capital(spokesman(view, fact.domain))} settles {land}."
            return Story(45, text, together="{} settle new land.")
        case RulerChanged() if fact.new or fact.old:
            return Story(60, word(fact, Reader(view, view.week)).text)
        case SiegeLaid():
            return Story(65, domains=fact.siege.sides)
        case SiegeEnded():
            return Story(50, domains=fact.siege.sides)
    return Story(_WEIGHTS[type(fact)]) if type(fact) in _WEIGHTS else None


def _overheard(fact: Fact, view: World) -> Hearsay | Story | None:
    match fact:
        case Finished():
            return _work(fact, view)
        case BorderCrossed(at_war=True):
            return Hearsay("invasion", fact.domain, fact.place)
        case LairFought(won=True):
            return Hearsay("lair cleared", fact.domain, fact.hex)
        case ThreatMet(won=True) if fact.threat.foe and fact.threat.is_fought_by(fact.answer):
            return Hearsay("foe beaten", fact.domain, fact.threat.place)
        case ThreatIgnored() | ThreatMet(won=False) if fact.threat.foe and not fact.threat.words:
            if any(change.figure == "people" and change.amount < 0 for change in fact.changes):
                return Hearsay("raid", fact.domain, fact.threat.place)
    return None


def _work(fact: Finished, view: World) -> Hearsay | Story | None:
    project = fact.project
    site, what = view.find(Hex, project.hex), with_article(project.kind)
    if site and project.kind in (site.fort, site.settlement):
        text = f"{name_of(view, fact.domain)} has built {what} at {place_name(view, site)}."
        return Story(40 if site.fort == project.kind else 30, text)
    # A work of the ruler's own devising may be meant to go unnoticed.
    kind = project.kind
    is_usual = kind in _PLAIN_TO_SEE or benefit_of(view, kind) or walls_of(view, kind)
    return Hearsay("work", fact.domain, project.hex, what) if is_usual else None


def _standing(view: World) -> Iterator[Standing]:
    besieging = set()
    for siege in view.all(Siege):
        besieging.add(frozenset(siege.sides))
        if site := view.find(Hex, siege.hex):
            besieger, at = name_of(view, siege.besieger), place_name(view, site)
            text = f"{besieger} is in week {siege.weeks + 1} of its siege of {at}."
            yield Standing(text, siege.sides)
    for one, other in wars(view):
        if frozenset((one, other)) not in besieging:
            yield Standing(
                f"At war: {name_of(view, one)} and {name_of(view, other)}.", (one, other)
            )
    risen: dict[DomainId, list[str]] = {}
    for region in view.all(Region):
        if region.rebels and (seat := view.find(Hex, region.seat)) and seat.holder:
            risen.setdefault(seat.holder, []).append(place_name(view, seat))
    for holder, places in risen.items():
        held = (
            places[0] if len(places) == 1 else f"{len(places):,} regions of {name_of(view, holder)}"
        )
        yield Standing(f"Rebels hold {held}.", (holder,))
    end = view.one(CampaignEnd).week
    if end and 0 < (left := end - view.week) <= YEAR and (left % SEASON == 0 or left == MONTH):
        months = counted(left // MONTH, "month")
        yield Standing(f"The campaign has {months} to run, and ends after {last_month(view, end)}.")


_TALK = {
    "invasion": Talk(
        70,
        (
            "Carters out of {domain} tell of enemy spears on its roads, too many to count.",
            "A ferryman swears that an army went into {domain}, and that it did not pay the toll.",
            "Families are leaving the marches of {domain} with their beds on handcarts.",
            "They say that the border beacons of {domain} burned three nights running.",
            "A rider killed a horse to tell {ruler} that the enemy is over the border.",
        ),
    ),
    "work": Talk(
        60,
        (
            "Masons coming home from {domain} say that {thing} has been finished there.",
            "Anyone who has not seen {domain} lately may lose their way: it has {thing} now.",
            "A reeve from {domain} can talk of nothing but the cost of {thing}.",
            "Lime and nails are cheap again in {domain}, now that it has {thing}.",
            "They roasted an ox in {domain} for the builders of {thing}.",
            "An old map of {domain} is now wrong by {thing}.",
            "A tinker counted the new roofs of {domain}, and speaks well of {thing}.",
            "The scaffolding is down from {thing} in {domain}, and its builders want work.",
            "In {domain} strangers are taken to admire {thing}, whether they ask or not.",
            "A carter who hauled timber for {thing} in {domain} says that it is done at last.",
            "{ruler} was seen walking twice round {thing}, looking for faults.",
            "A mason says that {ruler} paid for {thing} on the day, and he is still shaken.",
            "{ruler} has opened {thing} with a speech, most of which the wind took.",
            "The name of {ruler} has been carved on {thing}, and spelled correctly.",
        ),
    ),
    "raid": Talk(
        50,
        (
            "A pedlar passed a burned steading in {domain}. Nobody had come to help.",
            "Drovers are going the long way round {domain}, and will not say what they met.",
            "There are fresh graves by a road in {domain}, all dug on one day.",
            "An innkeeper in {domain} bars his door at dusk now, and sleeps with an axe.",
            "A beggar from {domain} says that he had a farm, until the raiders came.",
            "Pilgrims cross {domain} in one body these days, with the children in the middle.",
            "Widows are waiting at the gate of {ruler}, with a list of what the raiders took.",
        ),
    ),
    "lair cleared": Talk(
        45,
        (
            "Something that had its den in {domain} has been dug out of it, the hunters say.",
            "Children in {domain} are allowed past the last fence again.",
            "A trapper is selling teeth which he says came out of a lair in {domain}.",
        ),
    ),
    "foe beaten": Talk(
        30,
        (
            "A song in {domain} tells of a fight in the wilds, and grows with each singing.",
            "Something came raiding into {domain}, they say, and was sorry that it had.",
            "A soldier of {domain} is showing a new scar for drinks, and the tale seems true.",
            "A smith in {domain} has a week's dents to beat out, and says that they won.",
            "Some ugly trophies have been nailed to a gate in {domain}.",
            "The carriers rate the roads of {domain} safer than they were.",
            "They are drinking the health of {ruler}, whose soldiers came when they were called.",
            "Whatever it was that troubled {ruler}, the crows have it now.",
            "A shepherd watched a fight in {domain} from up a tree, and his side won.",
            "{ruler} has been sent the head of something, and does not know where to put it.",
            "The watch in {domain} has taken to swaggering, and for once has cause.",
        ),
    ),
}

CORRESPONDENT = Correspondent(_story, _overheard, _TALK, _standing, almanac)
