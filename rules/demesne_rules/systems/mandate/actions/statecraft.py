"""The actions by which a nation tends itself."""

from collections.abc import Callable

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded, listed
from demesne_rules.systems.mandate.actions.costs import (
    MAINTAIN_PEACE,
    commit_motes,
    mote_price,
    sure_to_break,
)
from demesne_rules.systems.mandate.actions.deeds import Deed, Rule, by_the_margin, demand
from demesne_rules.systems.mandate.actions.results import (
    BoostMaintained,
    Calmed,
    InVain,
    Researched,
    Result,
    TooLittleToTax,
)
from demesne_rules.systems.mandate.actions.warfare import plunder
from demesne_rules.systems.mandate.leaders.leaders import Leader, Right, holder_of
from demesne_rules.systems.mandate.nations.nations import FROZEN, Nation, Pool, Research
from demesne_rules.systems.mandate.nations.points import (
    FOR_SALE,
    NO_ROOM,
    buy,
    external_room,
    price,
    sell_dot,
    with_external,
)
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTES,
    COMPASSION,
    CULTURE,
    GOVERNMENT,
    MILITARY,
    MOST_SPECIALTY,
    TEMPERANCE,
)
from demesne_rules.systems.mandate.tables import MandateTables

_POINTS_A_VIRTUE = 3


def _improve(attribute: str) -> Rule:
    def effect(deed: Deed) -> Result:
        deed.game.put(deed.own.improved(attribute, 1, deed.entry.duration))
        return Result()

    def needs(deed: Deed) -> None:
        base = deed.own.base(attribute)
        demand(
            deed.own.boost(attribute) < base,
            f"{attribute} is already improved by its base of {base}, which is the most. "
            "Maintain Attribute makes that last.",
        )

    return Rule(effect, needs)


def _limit_can_fall(deed: Deed) -> None:
    demand(deed.own.limit, "The nation has no Limit to remove.")
    if sure_to_break(deed):
        demand(not deed.own.in_break, FROZEN)
        raise Refusal(f"Its cost brings Limit Break. {FROZEN}")


def _maintain_peace(deed: Deed) -> Result:
    if not deed.margin:
        return InVain()
    deed.game.put(deed.own.strained(-deed.margin))
    return Result()


def _hold_festival(deed: Deed) -> Result:
    deed.game.put(deed.own.heartened(deed.one_and_per(2)))
    return Result()


def _willpower_can_rise(deed: Deed) -> None:
    most = deed.own.most_willpower
    demand(deed.own.willpower < most, f"Willpower is not below its maximum of {most} by then.")


def _room_for_points(deed: Deed) -> None:
    demand(external_room(deed.game, deed.own), NO_ROOM)


def _harvest_resources(deed: Deed) -> Result:
    deed.game.put(with_external(deed.game, deed.own, 1))
    return Result()


def _levy_taxes(deed: Deed) -> Result:
    if not plunder(deed, (Pool.INTERNAL,)):
        return TooLittleToTax(_margin_to_tax(deed))
    return Result()


def _margin_to_tax(deed: Deed) -> int:
    return 1 if deed.own.unspent[Pool.INTERNAL] else 2


def _something_to_tax(deed: Deed) -> None:
    _room_for_points(deed)
    held = deed.own.unspent[Pool.INTERNAL] + deed.own.spent(Pool.INTERNAL)
    demand(held, "The nation has no internal points left to tax.")


def _research_so_far(deed: Deed) -> list[Research]:
    (subject,) = deed.plan.traits
    topic = subject.trait, folded(subject.specialty)
    return [r for r in deed.own.research if (r.ability, folded(r.specialty)) == topic]


def _perform_research(deed: Deed) -> Result:
    (subject,), turns = deed.plan.traits, deed.entry.duration
    earlier = _research_so_far(deed)
    dots = min(MOST_SPECIALTY, sum(r.dots for r in earlier) + deed.one_and_per(2))
    found = Research(
        ability=subject.trait, specialty=subject.specialty, dots=dots, timer=turns, span=turns
    )
    others = (r for r in deed.own.research if r not in earlier)
    deed.game.put(deed.own.with_(research=(*others, found)))
    return Researched(subject._replace(number=dots))


def _one_specialty(deed: Deed) -> None:
    traits = deed.plan.traits
    demand(
        len(traits) == 1 and traits[0].specialty,
        "In traits, name one specialty to research, such as Melee (Attack Military).",
    )
    dots = sum(research.dots for research in _research_so_far(deed))
    demand(dots < MOST_SPECIALTY, f"Research has already brought {traits[0].label} to {dots}.")


def _on_an_attribute(
    state: str, amount: Callable[[Deed, str], int], act: Callable[[Deed, str], Result]
) -> Rule:
    """An action on an Attribute that is in some state: the one named, or else the most so."""

    def chosen(deed: Deed) -> str:
        wanted = [dots.trait for dots in deed.plan.traits] or ATTRIBUTES
        return max(wanted, key=lambda attribute: amount(deed, attribute))

    def needs(deed: Deed) -> None:
        demand(any(amount(deed, each) for each in ATTRIBUTES), f"No Attribute is {state}.")

    def terms(deed: Deed) -> None:
        open_to = [each for each in ATTRIBUTES if amount(deed, each)]
        fits = len(deed.plan.traits) <= 1 and chosen(deed) in open_to
        demand(fits, f"In traits, name one Attribute that is {state}: {listed(open_to, 'or')}.")

    return Rule(lambda deed: act(deed, chosen(deed)), needs, terms, ("traits",))


def _fading_boost(deed: Deed, attribute: str) -> int:
    boost = deed.own.boosts.get(attribute)
    return boost.dots if boost and boost.timer < deed.entry.duration else 0


def _shortfall(deed: Deed, attribute: str) -> int:
    return max(0, deed.own.base(attribute) - deed.own.rating(attribute))


def _maintain_attribute(deed: Deed, attribute: str) -> Result:
    deed.game.put(deed.own.improved(attribute, 0, deed.entry.duration))
    return BoostMaintained(attribute, deed.entry.duration)


def _restore_attribute(deed: Deed, attribute: str) -> Result:
    damage = deed.own.damage
    deed.game.put(deed.own.with_(damage=damage | {attribute: damage[attribute] - 1}))
    return Result()


def _prevent_disaster(deed: Deed) -> Result:
    deed.game.put(deed.own.with_(warded=True))
    return Result()


def _unwarded(deed: Deed) -> None:
    demand(not deed.own.warded, "Your next Event is already warded off.")


def _reallocated(deed: Deed) -> Nation:
    nation, changes = deed.own, deed.plan.traits
    demand(
        changes and all(dots.trait in FOR_SALE and dots.amount for dots in changes),
        "In traits, list the Abilities, specialties, Virtues or Willpower to buy and sell, "
        "such as Melee +1, War (Sieges) +2, Valor -1.",
    )
    sold = [dots for dots in changes if dots.amount < 0]
    bought = [dots for dots in changes if dots.amount > 0]
    for verb, virtue, part in (("recover", TEMPERANCE, sold), ("spend", COMPASSION, bought)):
        worth = sum(abs(dots.amount) * price(deed.game, dots) for dots in part)
        most = _POINTS_A_VIRTUE * nation.rating(virtue)
        demand(worth <= most, f"Your {virtue} lets you {verb} {most} points, not {worth}.")
    for dots in sold:
        for _ in range(-dots.amount):
            nation = sell_dot(nation, dots)
    return buy(deed.game, nation, deed.size, bought)


def _reorganized(deed: Deed) -> Nation:
    nation, changes = deed.own, deed.plan.traits
    plain = all(dots.trait in ABILITIES and not dots.specialty for dots in changes)
    demand(
        plain and any(d.amount for d in changes) and not sum(d.amount for d in changes),
        "In traits, move dots between Abilities so that they balance, such as Melee +1, Ride -1.",
    )
    moved = sum(dots.amount for dots in changes if dots.amount > 0)
    demand(moved <= deed.size, f"Your Magnitude lets you move {deed.size} dots, not {moved}.")
    most = nation.rating(COMPASSION)
    for dots in changes:
        ability, amount = dots.trait, dots.amount
        demand(amount <= most, f"Your Compassion lets an Ability gain {most} at most.")
        demand(-amount <= nation.base(ability), f"{ability} has too few unbought dots to move.")
        within = amount <= 0 or nation.rating(ability) + amount <= deed.size
        demand(within, f"{ability} cannot pass your Magnitude of {deed.size}.")
    ratings = {dots.trait: nation.base(dots.trait) + dots.amount for dots in changes}
    return nation.with_(dots=nation.dots | ratings)


def _reform(reformed: Callable[[Deed], Nation]) -> Rule:
    """Trying the change out is what checks it."""

    def effect(deed: Deed) -> Result:
        deed.game.put(reformed(deed))
        return Result()

    def terms(deed: Deed) -> None:
        reformed(deed)

    return Rule(effect, terms=terms, takes=("traits",))


def check_excellency(deed: Deed, leader: Leader, purpose: str) -> None:
    fitting = deed.game.tables(MandateTables).leaders.excellencies[purpose]
    known = set(fitting) & set(leader.excellencies)
    demand(known, f"{leader.name} needs an Excellency in {listed(fitting, 'or')} for that.")


def _calming(deed: Deed) -> int:
    """The Limit to remove: what was asked, or else all that the motes allow."""
    motes = holder_of(deed.game, deed.actor, Right.CALM).free_motes
    return min(deed.own.limit, deed.plan.amount or motes // mote_price(deed))


def _can_calm(deed: Deed) -> None:
    leader = holder_of(deed.game, deed.actor, Right.CALM)
    check_excellency(deed, leader, "calming")
    demand(deed.own.limit, "The nation has no Limit to remove.")
    demand(not deed.own.in_break, FROZEN)
    motes = max(1, _calming(deed)) * mote_price(deed)
    free = leader.free_motes
    demand(motes <= free, f"That takes {motes} motes, and {leader.name} has {free} free.")


def _calm(deed: Deed) -> Result:
    points = _calming(deed)
    leader = commit_motes(deed, Right.CALM, points * mote_price(deed))
    deed.game.put(leader.with_(glory=leader.most_glory))
    deed.game.put(deed.own.strained(-points))
    return Calmed(leader.name)


RULES = {
    "Improve Military": _improve(MILITARY),
    "Raise Militia": _improve(MILITARY),
    "Improve Government": _improve(GOVERNMENT),
    "Improve Culture": _improve(CULTURE),
    MAINTAIN_PEACE: Rule(_maintain_peace, _limit_can_fall, least_margin=by_the_margin),
    "Hold Festival": Rule(_hold_festival, _willpower_can_rise),
    "Harvest Resources": Rule(_harvest_resources, _room_for_points),
    "Levy Taxes": Rule(_levy_taxes, _something_to_tax, least_margin=_margin_to_tax),
    "Perform Research": Rule(_perform_research, terms=_one_specialty, takes=("traits",)),
    "Maintain Attribute": _on_an_attribute(
        "improved and wearing off", _fading_boost, _maintain_attribute
    ),
    "Restore Attribute": _on_an_attribute("below its base", _shortfall, _restore_attribute),
    "Prevent Disaster": Rule(_prevent_disaster, _unwarded),
    "Reallocate Resources": _reform(_reallocated),
    "Reorganize Society": _reform(_reorganized),
    "Calm the Nation": Rule(_calm, _can_calm, takes=("amount",)),
}
