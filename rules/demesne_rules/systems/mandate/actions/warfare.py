"""The actions of war, and of taking by force."""

from collections.abc import Sequence
from dataclasses import replace

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.treaties import treaties_between
from demesne_rules.realm.diplomacy.war_and_peace import WarBegan, end_war, start_war
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.attempts import attempt
from demesne_rules.systems.mandate.actions.caveats import (
    BoostsAreFull,
    CannotDestroy,
    Caveat,
    PointsAreFull,
    TreatiesAtStake,
)
from demesne_rules.systems.mandate.actions.contests import SIEGE, Part, contest_of
from demesne_rules.systems.mandate.actions.costs import after_strain
from demesne_rules.systems.mandate.actions.deeds import Deed, Rule, by_the_margin, demand
from demesne_rules.systems.mandate.actions.results import (
    AlreadyZero,
    InVain,
    NoRoomForPoints,
    NoRoomForTribute,
    Result,
    WarDeclared,
    WillBroken,
)
from demesne_rules.systems.mandate.nations.nations import Pool
from demesne_rules.systems.mandate.nations.points import (
    external_room,
    plundered,
    with_external,
)
from demesne_rules.systems.mandate.nations.relations import pact_of
from demesne_rules.systems.mandate.nations.size_changes import CRUSH, SizeChange, schedule_change
from demesne_rules.systems.mandate.nations.traits import ATTRIBUTES, FORTIFICATIONS, MILITARY
from demesne_rules.systems.mandate.rounds.agendas import OfANation, Plan
from demesne_rules.systems.mandate.rounds.records import Played, Records
from demesne_rules.systems.mandate.tables import MandateTables, Mark

MOST_FORTIFICATIONS = 3
_PLUNDER = "Plunder Resources"


class WarBegun(DomainFact):
    foes: Sequence[DomainId]


class SpoilsTaken(Played):
    pass


def _declare_war(deed: Deed) -> Result:
    foes = deed.plan.targets[: deed.one_and_per(2)]
    for foe in foes:
        start_war(deed.game, deed.actor, foe)
        deed.game.signal(WarBegan(deed.actor, foe))
        deed.heard[foe] = WarDeclared([foe])
    deed.game.put(deed.own.strained(len(foes)))
    deed.game.tell(EVERYONE, WarBegun(deed.actor, foes))
    return WarDeclared(foes)


def _no_pact(deed: Deed) -> None:
    for foe in deed.plan.targets:
        pact = pact_of(deed.game, deed.actor, foe)
        name = name_of(deed.game, foe)
        demand(not pact, f"Your pact with {name} forbids it. Cancel or violate the treaty first.")


def _treaties_at_stake(deed: Deed) -> Caveat | None:
    held = [
        (foe, treaty)
        for foe in deed.plan.targets
        for treaty in treaties_between(deed.game, deed.actor, foe)
    ]
    return TreatiesAtStake(held) if held else None


def _destroy_fortifications(deed: Deed) -> Result:
    razed = deed.other.unboosted(FORTIFICATIONS, deed.other.boost(FORTIFICATIONS))
    deed.change_target(razed, AlreadyZero(FORTIFICATIONS))
    return Result()


def _attack_military(deed: Deed) -> Result:
    deed.weaken_target(MILITARY, deed.one_and_per(3))
    return Result()


def _establish_fortifications(deed: Deed) -> Result:
    most = min(MOST_FORTIFICATIONS, deed.size)
    deed.game.put(deed.own.improved(FORTIFICATIONS, 1, deed.entry.duration, most))
    return Result()


def _room_for_walls(deed: Deed) -> None:
    demand(deed.size, "A nation of Magnitude 0 can hold no Fortifications.")
    most = min(MOST_FORTIFICATIONS, deed.size)
    demand(deed.own.boost(FORTIFICATIONS) < most, f"Fortifications cannot rise above {most}.")


def _demand_tribute(deed: Deed) -> Result:
    if not any(map(deed.other.boost, ATTRIBUTES)):
        return InVain()
    wanted, before = [dots.trait for dots in deed.plan.traits], _boosts(deed)
    for _ in range(deed.one_and_per(3)):
        on_offer = [*wanted, *sorted(ATTRIBUTES, key=deed.other.boost, reverse=True)]
        if attribute := next((each for each in on_offer if deed.other.boost(each)), None):
            deed.game.put(deed.other.unboosted(attribute, 1))
            deed.game.put(deed.own.improved(attribute, 1, deed.entry.duration))
    deed.heard[deed.target] = Result()
    return NoRoomForTribute() if _boosts(deed) == before else Result()


def _boosts(deed: Deed) -> int:
    return sum(map(deed.own.boost, ATTRIBUTES))


def _no_room_for_tribute(deed: Deed) -> Caveat | None:
    full = [each for each in ATTRIBUTES if deed.own.boost(each) >= deed.own.base(each)]
    return BoostsAreFull(full) if full else None


def _attributes_only(deed: Deed) -> None:
    named_well = all(dots.trait in ATTRIBUTES for dots in deed.plan.traits)
    demand(named_well, "In traits, name the Attributes that you would rather take.")


def plunder(deed: Deed, pools: Sequence[Pool] = tuple(Pool)) -> int:
    """Returns the points that the target lost."""
    victim, loot = plundered(deed.other, deed.margin, pools)
    deed.game.put(victim)
    deed.game.put(with_external(deed.game, deed.own, loot))
    return loot


def no_room_for_points(deed: Deed) -> Caveat | None:
    return None if external_room(deed.game, deed.own) else PointsAreFull()


def _raid(deed: Deed) -> Result:
    full = no_room_for_points(deed)
    if not plunder(deed):
        return InVain()
    if Mark.COVERT not in deed.entry.keywords:
        deed.heard[deed.target] = Result()
    return NoRoomForPoints() if full else Result()


RAID = Rule(_raid, least_margin=by_the_margin, caveat=no_room_for_points)


def _crush_dominion(deed: Deed) -> Result:
    if not deed.margin:
        return InVain()
    held = deed.other.willpower
    deed.game.put(deed.other.heartened(-deed.margin))
    deed.game.put(deed.own.heartened(min(held, deed.margin)))
    if deed.margin <= held:
        return Result()
    # A Break turn has reset its Limit by the round's end, so the Break is counted here.
    change = SizeChange.SHRINKS if deed.own.in_break else SizeChange.CRUSHED
    schedule_change(deed.game, deed.target, change, by=deed.actor)
    return WillBroken()


def _overreach(deed: Deed) -> Caveat | None:
    return CannotDestroy() if after_strain(deed).in_break else None


def _surrender(deed: Deed) -> Result:
    ask_ruler(deed.game, Spoils(domain=deed.target, loser=deed.actor))
    end_war(deed.game, deed.actor, deed.target)
    return Result()


_TAKE = Option("plunder", "Plunder them")
_SPARE = Option("spare", "Take nothing")


class Spoils(OfANation, Decision, tag="mandate.spoils"):
    """The free Plunder Resources that a surrender allows."""

    custom = Custom(
        "spoils of war",
        "take nothing",
        (
            Stance("plunder", _TAKE.id, "Take spoils from a beaten nation"),
            Stance("take nothing", _SPARE.id, "Leave a beaten nation what it has"),
        ),
    )

    loser: DomainId

    def concerns(self, nation: DomainId) -> bool:
        return nation in (self.domain, self.loser)

    def options(self, world: World) -> Sequence[Option]:
        return _TAKE, _SPARE

    def default(self, world: World) -> Option:
        return _SPARE

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == _SPARE.id:
            return
        deed = Deed(game, self.domain, Plan(action=_PLUNDER, targets=(self.loser,)))
        contest, records = contest_of(deed), Records(game)
        ease = Part("surrender", game.tables(MandateTables).difficulty.surrender)
        eased = replace(contest, modifiers=[*contest.modifiers, ease])
        attempt(records, deed, RULES[_PLUNDER], lambda _: None, eased)
        records.publish(SpoilsTaken)


RULES = {
    "Declare War": Rule(_declare_war, _no_pact, caveat=_treaties_at_stake),
    SIEGE: Rule(_destroy_fortifications),
    "Attack Military": Rule(_attack_military),
    "Establish Fortifications": Rule(_establish_fortifications, _room_for_walls),
    "Demand Tribute": Rule(
        _demand_tribute, terms=_attributes_only, takes=("traits",), caveat=_no_room_for_tribute
    ),
    _PLUNDER: RAID,
    CRUSH: Rule(_crush_dominion, least_margin=by_the_margin, caveat=_overreach),
    "Surrender": Rule(_surrender),
}
