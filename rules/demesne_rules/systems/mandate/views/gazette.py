"""What the gazette makes of this system's facts."""

from collections.abc import Iterator

from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.words.text import listed, some
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.correspondents import (
    AlmanacEntry,
    Correspondent,
    Hearsay,
    Standing,
    Story,
    Talk,
)
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.attempts import DeedSeen
from demesne_rules.systems.mandate.actions.warfare import WarBegun
from demesne_rules.systems.mandate.dm.refereeing import FootingSet
from demesne_rules.systems.mandate.nations.enrolment import NationRose
from demesne_rules.systems.mandate.nations.nations import Profile
from demesne_rules.systems.mandate.nations.relations import Route, Way
from demesne_rules.systems.mandate.nations.size_changes import MagnitudeChanged, NationFell
from demesne_rules.systems.mandate.rounds.agendas import Round, closing_date, closing_week
from demesne_rules.systems.mandate.rounds.rounds import RoundOpened
from demesne_rules.systems.mandate.tables import MandateTables

_MOST_NAMED = 8
_ROUTES = {
    Way.ADJACENT: "{} share a border.",
    Way.LAND: "A road joins {}.",
    Way.SEA: "Ships ply between {}.",
    Way.WASTE: "The way between {} lies over desert or ice.",
}


def _story(fact: Fact, view: World) -> Story | None:
    match fact:
        case NationFell():
            return Story(100)
        case WarBegun():
            foes = listed(name_of(view, foe) for foe in fact.foes)
            return Story(90, f"{name_of(view, fact.domain)} declares war on {foes}.")
        case FootingSet():
            return Story(90, f"{listed(name_of(view, side) for side in fact.sides)} are at war.")
        case MagnitudeChanged():
            name, verb = name_of(view, fact.domain), "grows" if fact.grew else "shrinks"
            return Story(70, f"{name} {verb} to {_scale(view, fact.magnitude)}.")
        case NationRose():
            text = f"{name_of(view, fact.domain)} rises among the nations."
            return Story(55, text, together="{} rise among the nations.")
        case RoundOpened():
            closes = view.calendar.date_name(fact.closes)
            order = some((name_of(view, each) for each in fact.order), _MOST_NAMED)
            text = f"Mandate round {fact.number} is open, and closes on {closes}."
            return Story(20, text, f"Initiative: {order}." if order else "")
    return None


def _scale(view: World, magnitude: int) -> str:
    return f"Magnitude {magnitude} ({view.tables(MandateTables).scales[magnitude].name.lower()})"


def _standing(view: World) -> Iterator[Standing]:
    if view.all(Profile) and closing_week(view) - view.week <= MONTH:
        closes = f"Mandate round {view.one(Round).number} closes on {closing_date(view)}"
        yield Standing(f"{closes}. Queue actions with /mandate act.")


def _almanac(view: World) -> Iterator[AlmanacEntry]:
    for profile in view.all(Profile):
        where = f"{'on the coast' if profile.coastal else 'inland'}, in {profile.realm}"
        tongues = f" Its people speak {listed(profile.tongues)}." if profile.tongues else ""
        name, scale = name_of(view, profile.domain), _scale(view, profile.magnitude)
        yield AlmanacEntry("nation", f"{name}, of {scale}, lies {where}.{tongues}")
    for route in view.all(Route):
        ends = listed(name_of(view, end) for end in route.ends)
        yield AlmanacEntry("route", _ROUTES[route.way].format(ends))


def _overheard(fact: Fact, view: World) -> Hearsay | None:
    if isinstance(fact, DeedSeen) and fact.action in _TALK:
        return Hearsay(fact.action, fact.domain, None, nationwide=True)
    return None


# Only the actions and Events that anyone in the street would notice. None hints at Limit.
_TALK = {
    "Attack Military": Talk(
        70,
        (
            "Wounded soldiers of {domain} are begging rides home, and will not talk of the battle.",
            "A standard of {domain} has turned up in a pawnshop.",
            "They are reading out lists of the fallen in the squares of {domain}.",
            "{ruler} has had a dispatch from the field, and has not been seen since.",
        ),
    ),
    "Destroy Fortifications": Talk(
        68,
        (
            "There is a new way into one fortress of {domain}, and it is not a gate.",
            "Dressed stone is cheap in {domain}, if you will cart it out of the moat yourself.",
        ),
    ),
    "Plunder Resources": Talk(
        66,
        (
            "Temple plate from {domain} is being sold by the pound, by men in armour.",
            "Soldiers have been through {domain}, and have left the inns without spoons.",
            "Herds with the brands of {domain} were seen on the road, going the wrong way.",
        ),
    ),
    "Establish Fortifications": Talk(
        55,
        (
            "Every mason for a month's walk has gone to work on the walls of {domain}.",
            "A pilgrim says that {domain} has a tower where there used to be a view.",
            "{ruler} has been seen on a new rampart, dropping stones to time them.",
        ),
    ),
    "Sponsor Games": Talk(
        48,
        (
            "Wrestlers are limping home from the games in {domain}.",
            "A charioteer made a fortune at the games in {domain}, and those who bet on him two.",
            "There was not a bed to be had in {domain} while the games lasted.",
        ),
    ),
    "Hold Festival": Talk(
        45,
        (
            "They danced for three days in {domain}, and are still finding the shoes.",
            "A sailor saw the festival lanterns of {domain}, and took them for the dawn.",
            "{ruler} led the procession this year, and kept up with it nearly to the end.",
            "A fountain in {domain} ran with wine, and people still try it in passing.",
            "Nothing that was ordered from {domain} has come. They have been keeping a festival.",
        ),
    ),
    "Export Culture": Talk(
        40,
        (
            "The young of {domain} have taken to foreign hats, and the old to remarking on it.",
            "In {domain} they are singing songs of which they do not understand a word.",
        ),
    ),
    "Improve Culture": Talk(
        38,
        (
            "Poets are making for {domain}, where it is said that they are paid.",
            "{ruler} has sat through a new play twice.",
            "A porter in {domain} corrected a traveller's grammar, and was right.",
        ),
    ),
    "Raise Militia": Talk(
        36,
        (
            "Ploughmen are drilling on the greens of {domain}, and some have learned left.",
            "Ash poles and pot lids are not to be had in {domain}: the militia has them.",
        ),
    ),
    "Improve Government": Talk(
        34,
        (
            "A petition in {domain} was answered within the month, and has been framed.",
            "{ruler} has appointed judges who can read.",
            "Every road in {domain} has a new milestone, and most of them agree.",
            "The clerks of {domain} have a new form, which replaces two and is as long as three.",
            "A pint is now the same size all over {domain}, to the sorrow of innkeepers.",
        ),
    ),
    "Reduce Government": Talk(
        44,
        (
            "Two officials in {domain} claim the same seal, and neither will use it.",
            "Nobody has mended the bridges of {domain}, and nobody knows who should.",
            "A decree of {ruler} was cried in the market, and the market went on talking.",
        ),
    ),
    "Reduce Culture": Talk(
        43,
        (
            "They are keeping goats in a theatre in {domain}.",
            "A schoolmaster has left {domain} with his books on a barrow.",
            "Nobody in {domain} remembers the second verse of anything.",
        ),
    ),
    "Corruption": Talk(
        42,
        (
            "It takes three coins to get through a gate in {domain}: one is the toll.",
            "A clerk of {ruler} has built a house that his wages do not explain.",
            "Justice is said to be cheap in {domain}, if you buy it by the dozen.",
        ),
    ),
    "Prevent Disaster": Talk(
        28,
        (
            "They are raising the dykes in {domain}, though the sky is clear.",
            "{ruler} has been consulting the augurs, and buying buckets.",
        ),
    ),
    "Levy Taxes": Talk(
        32,
        (
            "The collectors are out in {domain}, and the pigs have been sent to the woods.",
            "A merchant left {domain} with a lighter purse and a very handsome receipt.",
            "The clerks of {ruler} have been counting chimneys.",
        ),
    ),
    "Harvest Resources": Talk(
        30,
        (
            "The barges of {domain} are riding low in the water.",
            "Axes and picks can be heard all over {domain}, and carters name their own price.",
            "{ruler} is said to be asking who has a warehouse to let.",
        ),
    ),
}

CORRESPONDENT = Correspondent(_story, _overheard, _TALK, _standing, _almanac)
