"""Bonus points: what they buy, and how they are gained and lost."""

from collections.abc import Iterable, Sequence

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.systems.mandate.nations.nations import (
    MOST_WILLPOWER,
    Nation,
    Pool,
    Purchase,
    magnitude,
)
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    MIGHT,
    MOST_MAGNITUDE,
    MOST_SPECIALTY,
    VIRTUES,
    WILLPOWER,
    Dots,
)
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import MandateTables

NO_ROOM = "The nation holds all the external points that its Magnitude allows."
FOR_SALE = (*ABILITIES, *VIRTUES, WILLPOWER)
# External points fade if they are kept, and a patron can take its own back.
_SPENDING_ORDER = (Pool.EXTERNAL, Pool.INTERNAL, Pool.PATRON)


def ability_cap(world: World, size: int) -> int:
    return size if world.one(MandateSettings).ability_cap else MOST_MAGNITUDE


def virtue_bounds(world: World, might: int) -> tuple[int, int]:
    return world.tables(MandateTables).virtue_bounds[might]


def price(world: World, dots: Dots) -> int:
    """Of one dot."""
    prices = world.tables(MandateTables).points
    if dots.trait in ABILITIES:
        return prices.specialty if dots.specialty else prices.ability
    return prices.virtue if dots.trait in VIRTUES else prices.willpower


def credited(nation: Nation, pool: Pool, points: int) -> Nation:
    return nation.with_(unspent=nation.unspent | {pool: nation.unspent[pool] + points})


def external_room(world: World, nation: Nation) -> int:
    """The cap counts spent points too."""
    cap = world.tables(MandateTables).points.external * magnitude(world, nation.domain)
    return max(0, cap - nation.unspent[Pool.EXTERNAL] - nation.spent(Pool.EXTERNAL))


def with_external(world: World, nation: Nation, points: int) -> Nation:
    gain = min(points, external_room(world, nation))
    return credited(nation, Pool.EXTERNAL, gain).with_(fresh=nation.fresh + gain)


def buy(world: World, nation: Nation, size: int, wanted: Iterable[Dots]) -> Nation:
    for dots in wanted:
        if dots.amount < 1:
            raise Refusal(f"Buy at least one dot of {dots.label}, or leave it out.")
        for _ in range(dots.amount):
            _check_room(world, nation, size, dots)
            nation = _pay_for(nation, dots, price(world, dots))
    return nation


def _check_room(world: World, nation: Nation, size: int, dots: Dots) -> None:
    label, held = dots.trait, nation.rating(dots.trait)
    if dots.specialty:
        label, most = f"The specialties of {dots.trait}", MOST_SPECIALTY
        held = sum(p.trait == dots.trait and bool(p.specialty) for p in nation.purchases)
    elif dots.trait == WILLPOWER:
        held, most = nation.most_willpower, MOST_WILLPOWER
    elif dots.trait in VIRTUES:
        most = virtue_bounds(world, nation.base(MIGHT))[1]
    else:
        most = ability_cap(world, size)
    if held >= most:
        raise Refusal(f"{label} cannot be raised above {most}.")


def _pay_for(nation: Nation, dots: Dots, cost: int) -> Nation:
    if (left := sum(nation.unspent.values())) < cost:
        raise Refusal(f"A dot of {dots.label} costs {cost} in bonus points, with {left} left.")
    paid: dict[Pool, int] = {}
    for pool in _SPENDING_ORDER:
        if share := min(nation.unspent[pool], cost - sum(paid.values())):
            paid[pool] = share
            nation = credited(nation, pool, -share)
    purchase = Purchase(trait=dots.trait, specialty=dots.specialty, paid=paid)
    return nation.with_(purchases=(*nation.purchases, purchase))


def sell(nation: Nation, purchase: Purchase) -> Nation:
    """Its price goes back to the pools that paid it."""
    kept = list(nation.purchases)
    kept.remove(purchase)
    for pool, points in purchase.paid.items():
        nation = credited(nation, pool, points)
    return nation.with_(purchases=tuple(kept))


def sell_dot(nation: Nation, dots: Dots) -> Nation:
    for purchase in reversed(nation.purchases):
        if purchase.is_of(dots):
            return sell(nation, purchase)
    raise Refusal(f"Only bought dots can be sold, and there are too few of {dots.label}.")


def drain(nation: Nation, points: int, pools: Sequence[Pool]) -> tuple[Nation, int]:
    """Take points, selling purchases when none are unspent. Returns how many were taken.

    All but external points come back in time.
    """
    for taken in range(points):
        if not any(nation.unspent[pool] for pool in pools):
            purchase = _next_to_sell(nation, pools)
            if purchase is None:
                return nation, taken
            nation = sell(nation, purchase)
        pool = next(pool for pool in pools if nation.unspent[pool])
        nation = credited(nation, pool, -1)
        if pool is not Pool.EXTERNAL:
            nation = nation.with_(lost=nation.lost | {pool: nation.lost[pool] + 1})
    return nation, points


def _next_to_sell(nation: Nation, pools: Sequence[Pool]) -> Purchase | None:
    """What the earliest pool paid for; of that, the ruler's choice or else the newest."""
    for pool in pools:
        if paid := [purchase for purchase in reversed(nation.purchases) if pool in purchase.paid]:
            return next((p for p in paid if p.trait == nation.standing.sell_first), paid[0])
    return None


def plundered(nation: Nation, margin: int, pools: Sequence[Pool]) -> tuple[Nation, int]:
    """An unspent point takes one success to carry off, and a spent one two."""
    loose = min(margin, sum(nation.unspent[pool] for pool in pools))
    return drain(nation, loose + (margin - loose) // 2, pools)


def withdrawn(nation: Nation, pool: Pool, points: int) -> Nation:
    """With a pool made smaller for good. Points that were already lost go first."""
    still_lost = max(0, nation.lost[pool] - points)
    nation, _ = drain(nation, max(0, points - nation.lost[pool]), (pool,))
    return nation.with_(lost=nation.lost | {pool: still_lost})


def refinanced(nation: Nation, points: int) -> Nation:
    """With internal points standing in for up to so many of the spent patron points."""
    purchases = []
    for purchase in nation.purchases:
        owed = purchase.paid.get(Pool.PATRON, 0)
        moved = max(0, min(points, owed, nation.unspent[Pool.INTERNAL]))
        internal = purchase.paid.get(Pool.INTERNAL, 0) + moved
        paid = purchase.paid | {Pool.PATRON: owed - moved, Pool.INTERNAL: internal}
        purchases.append(purchase.with_(paid={pool: n for pool, n in paid.items() if n}))
        nation = credited(credited(nation, Pool.INTERNAL, -moved), Pool.PATRON, moved)
        points -= moved
    return nation.with_(purchases=tuple(purchases))


def within_cap(nation: Nation, traits: Iterable[str], cap: int) -> Nation:
    """With the bought dots sold that stand above a cap."""
    for trait in traits:
        while nation.rating(trait) > cap and nation.bought(trait):
            nation = sell_dot(nation, Dots(trait))
    return nation
