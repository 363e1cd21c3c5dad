"""The actions by which a nation grows, or founds another."""

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.realm.domains.domains import check_room
from demesne_rules.systems.mandate.actions.costs import sure_to_break
from demesne_rules.systems.mandate.actions.deeds import Deed, Rule, demand
from demesne_rules.systems.mandate.actions.results import ColonyFounded, Result
from demesne_rules.systems.mandate.nations.allocation import budgets, strongest
from demesne_rules.systems.mandate.nations.backgrounds import Patronage
from demesne_rules.systems.mandate.nations.enrolment import enrol, landless_domain, newborn
from demesne_rules.systems.mandate.nations.nations import Bounds, Nation, Profile
from demesne_rules.systems.mandate.nations.size_changes import GROWTH, SizeChange, schedule_change
from demesne_rules.systems.mandate.nations.traits import ABILITIES, MOST_MAGNITUDE, VIRTUES, WEALTH
from demesne_rules.systems.mandate.tables import MandateTables

_SMALLER_BY = 2
_MOST_INHERITED_PATRON = 5


def _increase_magnitude(deed: Deed) -> Result:
    schedule_change(deed.game, deed.actor, SizeChange.GROWS)
    return Result()


def _room_to_grow(deed: Deed) -> None:
    demand(deed.size < MOST_MAGNITUDE, "There is no Magnitude above yours.")
    wait = counted(deed.own.stunted, "more turn")
    demand(not deed.own.stunted, f"The nation has shrunk, and cannot grow for {wait}.")
    if sure_to_break(deed):
        demand(not deed.own.in_break, "A nation cannot grow in Limit Break.")
        raise Refusal(
            f"From Limit {deed.own.limit} its cost brings Limit Break, in which a nation cannot "
            "grow. Lower your Limit first, as with Maintain Peace."
        )


def _found_dominion(deed: Deed) -> Result:
    game, parent, size = deed.game, deed.own, deed.size - _SMALLER_BY
    child = landless_domain(game, deed.plan.name).id
    favoured = [dots.trait for dots in deed.plan.traits]
    typical = game.tables(MandateTables).scales[size].wealth
    dots = {WEALTH: min(typical, parent.base(WEALTH))}
    for budget in budgets(game, size):
        first = list(dict.fromkeys((*favoured, *strongest(parent.dots, budget.traits))))
        dots |= budget.spread({}, [t for t in first if t in budget.traits][:10], parent.dots)
    patronage = Patronage(domain=child, patron=deed.actor, dots=int(deed.plan.patronage))
    if inherited := game.find(Patronage, deed.actor):
        rating = min(_MOST_INHERITED_PATRON, inherited.dots + 1)
        patronage = inherited.with_(domain=child, dots=rating)
    bounds = Bounds(dots=parent.dots, floor=False)
    nation = Nation(domain=child, dots=dots, flaw=strongest(dots, VIRTUES)[0], bounds=bounds)
    profile = game.get(Profile, deed.actor).with_(
        domain=child, magnitude=size, background=True, size=None
    )
    enrol(game, newborn(game, nation, size, patronage.dots), profile, patronage)
    return ColonyFounded(deed.plan.name)


def _large_enough_to_found(deed: Deed) -> None:
    demand(deed.size >= _SMALLER_BY, "Only a nation of Magnitude 2 or more can found another.")


def _free_name(deed: Deed) -> None:
    demand(deed.plan.name, "Give the new nation a name.")
    check_room(deed.game, deed.plan.name)
    bare = all(d.trait in ABILITIES and d == (d.trait, None, "") for d in deed.plan.traits)
    demand(bare, "In traits, list the Abilities that it should favour, without ratings.")


RULES = {
    GROWTH: Rule(_increase_magnitude, _room_to_grow),
    "Found Dominion": Rule(
        _found_dominion,
        _large_enough_to_found,
        _free_name,
        ("name", "patronage", "traits"),
        foreseen=False,
    ),
}
