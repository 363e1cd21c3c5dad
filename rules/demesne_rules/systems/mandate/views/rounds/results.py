"""One sentence for whatever comes of an action or Event."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.words.wording import Reader
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.treaties import Sides
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.contests import SIEGE
from demesne_rules.systems.mandate.actions.costs import MAINTAIN_PEACE
from demesne_rules.systems.mandate.actions.results import (
    AlreadyZero,
    BoostMaintained,
    Calmed,
    ColonyFounded,
    GamesLost,
    InVain,
    LimitFrozen,
    NoRoomForPoints,
    NoRoomForTribute,
    NoticeGiven,
    PatronageCut,
    Researched,
    Result,
    SpiesCaught,
    SpiesRenewed,
    SpyPlanted,
    TooLittleToTax,
    TreatiesRenewed,
    TreatiesViolated,
    TreatyOffered,
    TreatyRefused,
    TreatySealed,
    WarDeclared,
    WillBroken,
)
from demesne_rules.systems.mandate.actions.treaties import OFFERED
from demesne_rules.systems.mandate.nations.nations import FROZEN
from demesne_rules.systems.mandate.nations.points import NO_ROOM
from demesne_rules.systems.mandate.nations.relations import Bond, Tie
from demesne_rules.systems.mandate.nations.size_changes import CRUSH, DECLINE, GROWTH
from demesne_rules.systems.mandate.nations.traits import FORTIFICATIONS

_PEACE = "The war between {doer} and {target} is over."
_PATRON = "{doer} is the patron of {target}."
_SUCCESS = {
    SIEGE: "No wall is left standing in {target}.",
    "Attack Military": "The armies of {target} are beaten in the field.",
    "Establish Fortifications": "The walls are raised and the storehouses filled.",
    "Demand Tribute": "{target} is cowed into paying what tribute it can.",
    "Plunder Resources": "Raiders ride through {target}, and take what they can carry.",
    CRUSH: "{target} reels, but stands.",
    "Surrender": _PEACE + " {target} may take its spoils.",
    "Send Aid": "Grain and physicians reach {target}.",
    "Open Trade": "Caravans pass between {doer} and {target}.",
    "Export Culture": "{target} forgets its own ways for those of {doer}.",
    "Sponsor Games": "{doer} carries off the prizes.",
    "Adopt Dominion": _PATRON,
    "Empower Dominion": _PATRON,
    "Declare Independence": "{doer} throws off the hold of {target}.",
    "Pressure Dominion": "{doer} leans on {target}.",
    "Steal Resources": "Thieves find their way into the vaults of {target}.",
    "Spread Propaganda": "Nobody in {target} believes its ministers any more.",
    "Incite Discontent": "Angry crowds gather in {target}.",
    "Improve Military": "The army drills until it is the better for it.",
    "Raise Militia": "The townsfolk take up arms.",
    "Improve Government": "The ministries are put in order.",
    "Improve Culture": "The workshops turn out wonders.",
    MAINTAIN_PEACE: "The days pass quietly, each like the last.",
    "Hold Festival": "The whole nation takes a holiday.",
    "Harvest Resources": "Field, forest and mine give their yield.",
    "Levy Taxes": "The tax collectors make their rounds.",
    "Restore Attribute": "What was broken is built again.",
    "Prevent Disaster": "The nation is ready for its next Event.",
    "Reallocate Resources": "The nation's means are put to new uses.",
    "Reorganize Society": "Old trades give way to new.",
    GROWTH: "The nation will grow at the round's end, unless it is then in Limit Break.",
    "Oppress Population": "The soldiers take what they like, and the people remember.",
    "Suffer Discontent": "There is rioting in the streets.",
    "Reduce Government": "The ministers now sign what the generals write.",
    "Reduce Culture": "There is a law against everything.",
    "Reduce Military": "The regiments are sent home.",
    "Corruption": "The public purse leaks into private ones.",
    DECLINE: "The roads fill with people leaving. The nation will shrink at the round's end.",
}
_NO_LOOT = "Nothing is carried off from {target}."
_NO_PATRON = "{target} is grateful, but takes no new patron."
_IN_VAIN = {
    "Demand Tribute": "{target} is cowed, but has no tribute to pay.",
    "Plunder Resources": _NO_LOOT,
    "Steal Resources": _NO_LOOT,
    CRUSH: "{target} gives ground, but loses no Willpower.",
    "Renew Treaty": "The envoys are well received, but nothing is signed.",
    "Send Aid": "Too little reaches {target} to lower its Limit.",
    "Adopt Dominion": _NO_PATRON,
    "Empower Dominion": _NO_PATRON,
    "Uncover Agents": "The search finds no agent of {target}.",
    MAINTAIN_PEACE: "The peace holds, but a margin of 0 removes no Limit.",
    "Corruption": "There are no bonus points to lose.",
}
_PATRONAGE_CUT = {
    "Declare Independence": "{doer} loosens the hold of {target}.",
    "Pressure Dominion": "{doer} withdraws some of its patronage.",
}


def only_renews(turns: int) -> str:
    return f"It adds no Spy, and only gives those there {turns} turns again."


def sentence(result: Result, action: str, doer: DomainId, target: DomainId, reader: Reader) -> str:
    """`target` is the first, or the one who is reading. For an Internal action it is the doer."""
    own, other = name_of(reader.view, doer), name_of(reader.view, target)
    to_target = reader.audience == court(target)

    def held(treaties: Sequence[Bond]) -> str:
        if to_target:
            return f"{listed(each.tie for each in treaties)} with you"
        return listed(f"{t.tie} with {name_of(reader.view, t.partner_of(doer))}" for t in treaties)

    match result:
        case LimitFrozen():
            return FROZEN
        case AlreadyZero(trait) if trait == FORTIFICATIONS:
            return "There were no Fortifications."
        case AlreadyZero(trait):
            return f"{trait} is already 0."
        case TooLittleToTax(margin):
            return f"No tax comes in: the first point takes a margin of {margin}."
        case TreatyRefused(tie):
            return f"{other} declines {OFFERED[tie]}."
        case InVain():
            return _IN_VAIN[action].format(target=other)
        case NoRoomForPoints():
            return f"{_SUCCESS[action].format(doer=own, target=other)} {NO_ROOM}"
        case NoRoomForTribute():
            return f"{other} pays, but no Attribute can be improved by more than its base."
        case WarDeclared(foes) if to_target and target in foes:
            return f"{own} is at war with you."
        case WarDeclared(foes):
            return war_declared(reader.view, doer, foes)
        case WillBroken():
            return f"The will of {other} is broken. The round's end will decide its fate."
        case TreatyOffered(tie):
            return f"The offer of {OFFERED[tie]} awaits an answer from {other}."
        case TreatySealed(Tie.WAR):
            return war_ended(reader.view, (doer, target))
        case TreatySealed(tie):
            return f"{own} and {other} seal {OFFERED[tie]}."
        case NoticeGiven(treaties):
            return f"{own} gives a turn's notice on its {held(treaties)}."
        case TreatiesViolated(treaties):
            return f"{own} tears up its {held(treaties)}."
        case TreatiesRenewed(treaties):
            return f"The {listed(each.tie for each in treaties)} will run for a full term again."
        case GamesLost():
            return "Your athletes carry off the prizes."
        case PatronageCut():
            return _PATRONAGE_CUT[action].format(doer=own, target=other)
        case SpyPlanted(spies):
            return f"{own} now has {counted(spies, 'Spy')} in {other}."
        case SpiesRenewed(turns):
            return only_renews(turns)
        case SpiesCaught(spies):
            return f"The search turns up {counted(spies, 'Spy')} of {other}."
        case Researched(specialty):
            return f"The scholars bring {specialty.label} to {specialty.amount}."
        case BoostMaintained(attribute, turns):
            return f"The improved {attribute} will hold for {turns} turns."
        case Calmed(leader):
            return f"{leader} goes among the people, and they are calmed."
        case ColonyFounded(name):
            return f"{name} is founded. The DM runs it until a player asks with /mandate create."
    return _SUCCESS[action].format(doer=own, target=other)


def war_declared(view: World, doer: DomainId, foes: Sequence[DomainId]) -> str:
    return f"{name_of(view, doer)} declares war on {listed(name_of(view, foe) for foe in foes)}."


def war_ended(view: World, sides: Sides) -> str:
    return _PEACE.format(doer=name_of(view, sides[0]), target=name_of(view, sides[1]))
