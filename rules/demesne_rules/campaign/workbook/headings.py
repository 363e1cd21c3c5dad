"""What people call the sheets and columns of a campaign."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from demesne_rules.campaign.configuration import GROUPS
from demesne_rules.engine.words.text import loose
from demesne_rules.realm.diplomacy.entries import RelationKind
from demesne_rules.realm.military.forces import Arm

K = TypeVar("K")


class Topic(StrEnum):
    """In the order in which they are read."""

    MONTHS = "months"
    CAMPAIGN = "campaign"
    DOMAINS = "domains"
    RULERS = "rulers"
    REGIONS = "regions"
    FORCES = "forces"
    WORKS = "works"
    RELATIONS = "relations"


_TITLES = {
    Topic.RELATIONS: "relation relationship diplomacy pact treaty treaties war alliance marriage "
    "tribute trade politic",
    Topic.FORCES: "force army armies troop military unit garrison host",
    Topic.WORKS: "work building project improvement construction stronghold",
    Topic.RULERS: "ruler lord noble leader",
    Topic.REGIONS: "region province unrest",
    Topic.DOMAINS: "domain dominion realm kingdom barony baronies faction fief holding nation "
    "treasury treasuries",
    Topic.CAMPAIGN: "campaign calendar date setting setup overview general info game month",
}
_DOMAIN = "domain domainname dominion realm kingdom barony faction fief nation"
_OWNER = f"{_DOMAIN} owner holder belongsto side allegiance ruler lord"
_PLACE = "hex hexno hexnumber hexid location position where at stationed stationedat station site"
_OF_A_DOMAIN = {
    "title": "title rank",
    "heir": "heir heirname successor heirapparent",
    "overlord": "overlord liege liegelord suzerain vassalof swornto fealty",
    "treasury": "treasury gold gp cash coin coins coffers funds money wealth",
    "xp": "xp experience exp experiencepoints rulerxp",
    "confidence": "confidence confidencelevel confidencescore",
    "alignment": "alignment align",
    "steward": "steward seneschal",
    "temperament": "temperament personality",
    "household": "household householdtroops householdguard",
    "stores": "stores supplies provisions food",
    "unrest": "unrest",
    "walls": "walls wall fortifications fortification",
    "works": "works finishedworks buildings improvements",
    "hexes": "hexes hex land lands territory seat capital seathex capitalhex",
    "families": "families",
    "people": "people population pop",
    "troops": "troops forces army",
    "allies": "allies ally alliedwith alliedto alliances",
    "enemies": "atwarwith enemies enemy wars war",
}
# The likeliest word first: of two columns that could be one thing, the other is left unread.
_HEADINGS = {
    Topic.MONTHS: {"month": "month months monthname name", "season": "season"},
    Topic.CAMPAIGN: {
        "name": "name campaignname campaign title",
        "systems": "systems system rulesystems rules",
        "date": "date currentdate today gamedate startdate",
        "year": "year currentyear gameyear",
        "season": "season currentseason",
        "month": "month currentmonth",
        "week": "week currentweek",
        "era": "era erasuffix yearsuffix",
        "seasons": "seasons seasonnames",
        "months": "months monthnames",
        "new_year": "newyear yearbegins yearstarts firstmonthfallsin",
        "weather": "weather",
        "harvest": "harvest",
        "campaign.hex_miles": "campaignhexmiles hexmiles milesperhex hexsize hexscale scale",
    },
    Topic.DOMAINS: {
        "domain": f"{_DOMAIN} name",
        "ruler": "ruler rulername rulersname ruledby lord leader character pc",
        **_OF_A_DOMAIN,
    },
    Topic.RULERS: {
        "domain": f"{_DOMAIN} rules of",
        "ruler": "ruler rulername name lord leader character pc",
        **_OF_A_DOMAIN,
    },
    Topic.REGIONS: {"region": "region regionname province hex name", "unrest": "unrest"},
    Topic.FORCES: {
        "domain": _OWNER,
        "name": "force forcename army armyname name host company regiment unitname",
        "unit": "unit",
        "hex": _PLACE,
        "kind": "trooptype unittype type kind arm kindoftroop typeoftroop",
        "count": "count number no strength size men qty quantity amount total",
        "troops": "troops soldiers composition units",
        "supplies": "supplies supply provisions rations food",
        "morale": "morale",
    },
    Topic.WORKS: {
        "domain": _OWNER,
        "kind": "work works building type kind project improvement structure name",
        "hex": _PLACE,
        "status": "status state finished done complete completed built progress",
    },
    Topic.RELATIONS: {
        "domain": f"{_DOMAIN} from a 1 domaina domain1 sidea side1 partya party1 first attacker "
        "payer between",
        "other": "with other otherdomain to b 2 domainb domain2 sideb side2 partyb party2 second "
        "partner defender payee against and target",
        "kind": "relation relationship kind type pact treaty status",
        "monthly": "monthly tribute amount gp gold permonth monthlytribute tributepermonth "
        "gppermonth gpmonth",
        "months": "months monthsleft duration",
        "terms": "terms",
    },
}
NEEDED = {
    Topic.MONTHS: ("month", "season"),
    Topic.CAMPAIGN: (),
    Topic.DOMAINS: ("domain",),
    Topic.RULERS: ("domain", "ruler"),
    Topic.REGIONS: ("region", "unrest"),
    Topic.FORCES: ("domain",),
    Topic.WORKS: ("domain", "kind"),
    Topic.RELATIONS: ("domain", "other"),
}
_ARMS = {
    Arm.PEASANTS: "peasant militia levy levies",
    Arm.LIGHT_FOOT: "lightfoot lightinfantry ltfoot ltinf foot infantry footman footmen spearman "
    "spearmen spear skirmisher",
    Arm.HEAVY_FOOT: "heavyfoot heavyinfantry hvyfoot hvyinf manatarms menatarms pikeman pikemen",
    Arm.ARCHERS: "archer bowman bowmen longbowman longbowmen crossbowman crossbowmen",
    Arm.LIGHT_HORSE: "lighthorse lightcavalry lthorse ltcav horse cavalry horseman horsemen",
    Arm.HEAVY_HORSE: "heavyhorse heavycavalry hvyhorse hvycav knight",
    Arm.WAGONS: "wagon waggon cart",
}
_RELATIONS = {
    RelationKind.WAR: "war atwar atwarwith enemy enemies",
    RelationKind.ALLIANCE: "alliance allied alliedwith ally allies",
    RelationKind.MARRIAGE: "marriage married marriagepact",
    RelationKind.TRADE: "trade tradeagreement tradepact tradetreaty trading",
    RelationKind.TRIBUTE: "tribute paystribute paystributeto tributary",
}
# “Treasury (gp)” is the treasury, but “Treasury (sp)” would be misread.
_ASIDE = re.compile(r"\((?![^)]*(\b([scpe]p|silver|copper|k|thousands?)\b|000))[^)]*\)", re.I)


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", loose(_ASIDE.sub("", text[:80])))


def _among(word: str, words: str) -> bool:
    return not {word, word.removesuffix("s")}.isdisjoint(words.split())


def topic_called(title: str) -> Topic | None:
    words = re.findall(r"[^\W\d_]+", loose(title))
    return next((t for t, known in _TITLES.items() if any(_among(w, known) for w in words)), None)


def is_for_people(title: str) -> bool:
    return _plain(title) in ("readme", "instructions", "help")


@lru_cache(maxsize=4096)
def column_called(topic: Topic, heading: str) -> tuple[str, int] | None:
    """What the column holds, and how far down the list of words for that its heading is."""
    word = _plain(heading)
    for column, words in _HEADINGS[topic].items():
        if word in words.split():
            return column, words.split().index(word)
    group, _, setting = heading.strip().lower().partition(".")
    return (
        (f"{group}.{setting}", 0)
        if topic is Topic.CAMPAIGN and group in GROUPS and setting
        else None
    )


def arm_called(text: str) -> Arm | None:
    return _meant(_ARMS, text)


def relation_called(text: str) -> RelationKind | None:
    return _meant(_RELATIONS, text)


def _meant(known: Mapping[K, str], text: str) -> K | None:
    word = _plain(text)
    return next((key for key, words in known.items() if _among(word, words)), None)
