"""The actions of war, and of taking by force."""

from collections.abc import Sequence
from dataclasses import replace

from demesne_rules.core.audience import EVERYONE, DomainId
from demesne_rules.core.domains import name_of
from demesne_rules.core.game import Game
from demesne_rules.core.matters import Custom, Decision, Option, Stance, ask_ruler
from demesne_rules.core.reports import Report
from demesne_rules.core.text import listed
from demesne_rules.core.world import World
from demesne_rules.mandate.agendas import Plan
from demesne_rules.mandate.annals import Annals
from demesne_rules.mandate.attempts import attempt
from demesne_rules.mandate.contests import SIEGE, Part, contest_of
from demesne_rules.mandate.deeds import Deed, Rule, demand
from demesne_rules.mandate.fates import Doom, seal
from demesne_rules.mandate.nations import Pool
from demesne_rules.mandate.points import plundered, with_external
from demesne_rules.mandate.relations import Tie, bind, bond
from demesne_rules.mandate.tables import MandateTables
from demesne_rules.mandate.traits import ATTRIBUTES, FORTIFICATIONS, MILITARY

MOST_FORTIFICATIONS = 3
_PLUNDER = "Plunder Resources"


def _declare_war(deed: Deed) -> str:
    foes = deed.plan.targets[: deed.one_and_per(2)]
    for foe in foes:
        bind(deed.game, Tie.WAR, deed.actor, foe)
        deed.word[foe] = f"{deed.own_name} is at war with you."
    deed.game.put(deed.own.strained(len(foes)))
    news = f"{deed.own_name} declares war on {listed(name_of(deed.game, foe) for foe in foes)}."
    deed.game.tell(EVERYONE, Report("War", news, tone="bad"))
    return news


def _no_pact(deed: Deed) -> None:
    for foe in deed.plan.targets:
        pact = bond(deed.game, Tie.PACT, deed.actor, foe)
        name = name_of(deed.game, foe)
        demand(not pact, f"Your pact with {name} forbids it. Cancel or violate the treaty first.")


def end_war(game: Game, one: DomainId, other: DomainId) -> str:
    news = f"The war between {name_of(game, one)} and {name_of(game, other)} is over."
    if war := bond(game, Tie.WAR, one, other):
        game.remove(war)
        game.tell(EVERYONE, Report("Peace", news, tone="good"))
    return news


def _destroy_fortifications(deed: Deed) -> str:
    deed.game.put(deed.other.unboosted(FORTIFICATIONS, deed.other.boost(FORTIFICATIONS)))
    return f"No wall is left standing in {deed.other_name}."


def _attack_military(deed: Deed) -> str:
    deed.game.put(deed.other.weakened(MILITARY, deed.one_and_per(3)))
    return f"The armies of {deed.other_name} are beaten in the field."


def _establish_fortifications(deed: Deed) -> str:
    most = min(MOST_FORTIFICATIONS, deed.size)
    deed.game.put(deed.own.improved(FORTIFICATIONS, 1, deed.entry.duration, most))
    return "The walls are raised and the storehouses filled."


def _large_enough_for_walls(deed: Deed) -> None:
    demand(deed.size, "A nation of Magnitude 0 can hold no Fortifications.")


def _demand_tribute(deed: Deed) -> str:
    wanted = [dots.trait for dots in deed.plan.traits]
    for _ in range(deed.one_and_per(3)):
        on_offer = [*wanted, *sorted(ATTRIBUTES, key=deed.other.boost, reverse=True)]
        if attribute := next((each for each in on_offer if deed.other.boost(each)), None):
            deed.game.put(deed.other.unboosted(attribute, 1))
            deed.game.put(deed.own.improved(attribute, 1, deed.entry.duration))
    return f"{deed.other_name} is cowed into paying what tribute it can."


def _attributes_only(deed: Deed) -> None:
    named_well = all(dots.trait in ATTRIBUTES for dots in deed.plan.traits)
    demand(named_well, "In traits, name the Attributes that you would rather take.")


def plunder(deed: Deed, pools: Sequence[Pool] = tuple(Pool)) -> None:
    victim, loot = plundered(deed.other, deed.margin, pools)
    deed.game.put(victim)
    deed.game.put(with_external(deed.game, deed.own, loot))


def _plunder_resources(deed: Deed) -> str:
    plunder(deed)
    return f"Raiders ride through {deed.other_name}, and take what they can carry."


def _crush_dominion(deed: Deed) -> str:
    held = deed.other.willpower
    deed.game.put(deed.other.heartened(-deed.margin))
    deed.game.put(deed.own.heartened(min(held, deed.margin)))
    if deed.margin <= held:
        return f"{deed.other_name} reels, but stands."
    seal(deed.game, deed.target, Doom.CRUSHED, by=deed.actor)
    return f"The will of {deed.other_name} is broken. The round's end will decide its fate."


def _surrender(deed: Deed) -> str:
    ask_ruler(deed.game, Spoils(domain=deed.target, loser=deed.actor))
    return f"{end_war(deed.game, deed.actor, deed.target)} {deed.other_name} may take its spoils."


_TAKE = Option("plunder", "Plunder them")
_SPARE = Option("spare", "Take nothing")


class Spoils(Decision, tag="mandate.spoils"):
    """The free Plunder Resources that a surrender allows."""

    custom = Custom(
        "spoils of war",
        "take nothing",
        (Stance("plunder", _TAKE.id), Stance("take nothing", _SPARE.id)),
    )

    loser: DomainId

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
        contest, annals = contest_of(deed), Annals(game)
        ease = Part("surrender", game.tables(MandateTables).difficulty.surrender)
        eased = replace(contest, modifiers=[*contest.modifiers, ease])
        attempt(annals, deed, RULES[_PLUNDER], lambda _: None, eased)
        annals.publish("The spoils of war")


RULES = {
    "Declare War": Rule(_declare_war, _no_pact),
    SIEGE: Rule(_destroy_fortifications),
    "Attack Military": Rule(_attack_military),
    "Establish Fortifications": Rule(_establish_fortifications, _large_enough_for_walls),
    "Demand Tribute": Rule(_demand_tribute, terms=_attributes_only, takes=("traits",)),
    _PLUNDER: Rule(_plunder_resources),
    "Crush Dominion": Rule(_crush_dominion),
    "Surrender": Rule(_surrender),
}
