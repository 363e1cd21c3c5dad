"""The actions of war, and of taking by force."""

from collections.abc import Sequence
from dataclasses import replace

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.diplomacy.treaties import treaties_between
from demesne_rules.realm.diplomacy.war_and_peace import make_peace, start_war
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.attempts import attempt
from demesne_rules.systems.mandate.actions.consent import drop_consent_to_peace
from demesne_rules.systems.mandate.actions.contests import SIEGE, Part, contest_of
from demesne_rules.systems.mandate.actions.costs import after_strain
from demesne_rules.systems.mandate.actions.deeds import Deed, Rule, by_the_margin, demand
from demesne_rules.systems.mandate.nations.nations import Pool
from demesne_rules.systems.mandate.nations.points import (
    NO_ROOM,
    external_room,
    plundered,
    with_external,
)
from demesne_rules.systems.mandate.nations.relations import pact_of
from demesne_rules.systems.mandate.nations.size_changes import CRUSH, SizeChange, schedule_change
from demesne_rules.systems.mandate.nations.traits import ATTRIBUTES, FORTIFICATIONS, MILITARY
from demesne_rules.systems.mandate.rounds.agendas import OfANation, Plan
from demesne_rules.systems.mandate.rounds.records import Records
from demesne_rules.systems.mandate.tables import MandateTables, Mark

MOST_FORTIFICATIONS = 3
_PLUNDER = "Plunder Resources"


def _declare_war(deed: Deed) -> str:
    foes = deed.plan.targets[: deed.one_and_per(2)]
    for foe in foes:
        start_war(deed.game, deed.actor, foe)
        deed.word[foe] = f"{deed.own_name} is at war with you."
    deed.game.put(deed.own.strained(len(foes)))
    news = f"{deed.own_name} declares war on {listed(name_of(deed.game, foe) for foe in foes)}."
    deed.game.tell(EVERYONE, Report("War", news, tone="bad"))
    return news


def _no_pact(deed: Deed) -> None:
    for foe in deed.plan.targets:
        pact = pact_of(deed.game, deed.actor, foe)
        name = name_of(deed.game, foe)
        demand(not pact, f"Your pact with {name} forbids it. Cancel or violate the treaty first.")


def _treaties_at_stake(deed: Deed) -> str:
    held = dict.fromkeys(
        f"{treaty.name} with {name_of(deed.game, foe)}"
        for foe in deed.plan.targets
        for treaty in treaties_between(deed.game, deed.actor, foe)
    )
    return f"War will end your {listed(held)}." if held else ""


def end_war(game: Game, one: DomainId, other: DomainId) -> str:
    news = f"The war between {name_of(game, one)} and {name_of(game, other)} is over."
    if are_enemies(game, one, other):
        make_peace(game, one, other)
        drop_consent_to_peace(game, one, other)
        game.tell(EVERYONE, Report("Peace", news, tone="good"))
    return news


def _destroy_fortifications(deed: Deed) -> str:
    razed = deed.other.unboosted(FORTIFICATIONS, deed.other.boost(FORTIFICATIONS))
    deed.change_target(razed, "There were no Fortifications.")
    return f"No wall is left standing in {deed.other_name}."


def _attack_military(deed: Deed) -> str:
    deed.weaken_target(MILITARY, deed.one_and_per(3))
    return f"The armies of {deed.other_name} are beaten in the field."


def _establish_fortifications(deed: Deed) -> str:
    most = min(MOST_FORTIFICATIONS, deed.size)
    deed.game.put(deed.own.improved(FORTIFICATIONS, 1, deed.entry.duration, most))
    return "The walls are raised and the storehouses filled."


def _room_for_walls(deed: Deed) -> None:
    demand(deed.size, "A nation of Magnitude 0 can hold no Fortifications.")
    most = min(MOST_FORTIFICATIONS, deed.size)
    demand(deed.own.boost(FORTIFICATIONS) < most, f"Fortifications cannot rise above {most}.")


def _demand_tribute(deed: Deed) -> str:
    if not any(map(deed.other.boost, ATTRIBUTES)):
        return deed.came_to_nothing(f"{deed.other_name} is cowed, but has no tribute to pay.")
    wanted, before = [dots.trait for dots in deed.plan.traits], _boosts(deed)
    for _ in range(deed.one_and_per(3)):
        on_offer = [*wanted, *sorted(ATTRIBUTES, key=deed.other.boost, reverse=True)]
        if attribute := next((each for each in on_offer if deed.other.boost(each)), None):
            deed.game.put(deed.other.unboosted(attribute, 1))
            deed.game.put(deed.own.improved(attribute, 1, deed.entry.duration))
    paid = f"{deed.other_name} is cowed into paying what tribute it can."
    if _boosts(deed) == before:
        deed.word[deed.target] = paid
        return f"{deed.other_name} pays, but no Attribute can be improved by more than its base."
    return paid


def _boosts(deed: Deed) -> int:
    return sum(map(deed.own.boost, ATTRIBUTES))


def _no_room_for_tribute(deed: Deed) -> str:
    full = [each for each in ATTRIBUTES if deed.own.boost(each) >= deed.own.base(each)]
    return f"Tribute cannot raise your {listed(full, 'or')} any further." if full else ""


def _attributes_only(deed: Deed) -> None:
    named_well = all(dots.trait in ATTRIBUTES for dots in deed.plan.traits)
    demand(named_well, "In traits, name the Attributes that you would rather take.")


def plunder(deed: Deed, pools: Sequence[Pool] = tuple(Pool)) -> int:
    """Returns the points that the target lost."""
    victim, loot = plundered(deed.other, deed.margin, pools)
    deed.game.put(victim)
    deed.game.put(with_external(deed.game, deed.own, loot))
    return loot


def no_room_for_points(deed: Deed) -> str:
    return "" if external_room(deed.game, deed.own) else f"{NO_ROOM} It can gain none."


def raid(news: str) -> Rule:
    """Plunder by any means. `news` has a place for the target's name."""

    def effect(deed: Deed) -> str:
        full = not external_room(deed.game, deed.own)
        if not plunder(deed):
            return deed.came_to_nothing(f"Nothing is carried off from {deed.other_name}.")
        told = news.format(deed.other_name)
        if full and Mark.COVERT not in deed.entry.keywords:
            deed.word[deed.target] = told
        return f"{told} {NO_ROOM}" if full else told

    return Rule(effect, least_margin=by_the_margin, caveat=no_room_for_points)


def _crush_dominion(deed: Deed) -> str:
    if not deed.margin:
        return deed.came_to_nothing(f"{deed.other_name} gives ground, but loses no Willpower.")
    held = deed.other.willpower
    deed.game.put(deed.other.heartened(-deed.margin))
    deed.game.put(deed.own.heartened(min(held, deed.margin)))
    if deed.margin <= held:
        return f"{deed.other_name} reels, but stands."
    # A Break turn has reset its Limit by the round's end, so the Break is counted here.
    change = SizeChange.SHRINKS if deed.own.in_break else SizeChange.CRUSHED
    schedule_change(deed.game, deed.target, change, by=deed.actor)
    return f"The will of {deed.other_name} is broken. The round's end will decide its fate."


def _overreach(deed: Deed) -> str:
    broken = after_strain(deed).in_break
    return "From Limit Break it can shrink its target, but not destroy it." if broken else ""


def _surrender(deed: Deed) -> str:
    ask_ruler(deed.game, Spoils(domain=deed.target, loser=deed.actor))
    return f"{end_war(deed.game, deed.actor, deed.target)} {deed.other_name} may take its spoils."


_TAKE = Option("plunder", "Plunder them")
_SPARE = Option("spare", "Take nothing")


class Spoils(OfANation, Decision, tag="mandate.spoils"):
    """The free Plunder Resources that a surrender allows."""

    custom = Custom(
        "spoils of war",
        "take nothing",
        (Stance("plunder", _TAKE.id), Stance("take nothing", _SPARE.id)),
    )

    loser: DomainId

    def concerns(self, nation: DomainId) -> bool:
        return nation in (self.domain, self.loser)

    def present(self, world: World) -> Report:
        ease = -world.tables(MandateTables).difficulty.surrender
        text = f"You may plunder them once, at no cost and {ease} less difficulty."
        return Report(f"{name_of(world, self.loser)} surrenders", text, tone="good")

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
        records.publish("The spoils of war")


RULES = {
    "Declare War": Rule(_declare_war, _no_pact, caveat=_treaties_at_stake),
    SIEGE: Rule(_destroy_fortifications),
    "Attack Military": Rule(_attack_military),
    "Establish Fortifications": Rule(_establish_fortifications, _room_for_walls),
    "Demand Tribute": Rule(
        _demand_tribute, terms=_attributes_only, takes=("traits",), caveat=_no_room_for_tribute
    ),
    _PLUNDER: raid("Raiders ride through {}, and take what they can carry."),
    CRUSH: Rule(_crush_dominion, least_margin=by_the_margin, caveat=_overreach),
    "Surrender": Rule(_surrender),
}
