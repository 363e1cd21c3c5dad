"""What a caretaker sees to under these rules: plague, unrest, hunger and revolt."""

from collections.abc import Iterator

from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.defence import march_on, meet
from demesne_rules.realm.npc.moves import Counsel, Move, Reason
from demesne_rules.systems.liege.regions import inhabited_neighbours, inhabited_regions_held
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.seasons.quarantine import Quarantine, stricken_regions
from demesne_rules.systems.liege.unrest.relief import (
    GiveRelief,
    had_relief,
    is_hungry,
    relief_price,
)
from demesne_rules.systems.liege.unrest.suppression import regions_in_revolt, revolt_in
from demesne_rules.systems.liege.unrest.unrest import countryside

_MOST_URGENT = 10


class PlagueMaySpread(Reason):
    region: str


class PlagueIsSpent(Reason):
    region: str


class RegionRestless(Reason):
    region: str
    unrest: int


class RegionHungry(Reason):
    region: str


def contain_plague(counsel: Counsel) -> Iterator[Move]:
    """A quarantine stops only an outbreak's spread, and breeds unrest for as long as it lasts."""
    view = counsel.view
    if not view.all(Plague):
        return
    for region in stricken_regions(view, counsel.domain.id):
        plague, name = view.get(Plague, region.id), region.name
        if plague.fresh and not plague.quarantined and inhabited_neighbours(view, region):
            reason = PlagueMaySpread(name, place=region.seat)
            yield Move(Quarantine(region=name), reason, counsel.motives(Aim.QUARANTINE))
        elif plague.quarantined and not plague.fresh:
            lift = Quarantine(region=name, lift=True)
            yield Move(
                lift, PlagueIsSpent(name, place=region.seat), counsel.motives(Aim.LIFT_QUARANTINE)
            )


def give_relief(counsel: Counsel) -> Iterator[Move]:
    view = counsel.view
    for region in inhabited_regions_held(view, counsel.domain.id):
        if had_relief(view, region):
            continue
        name, unrest = region.name, countryside(view, region).unrest
        if unrest and relief_price(view, counsel.domain.id, region) <= counsel.purse:
            reason = RegionRestless(name, unrest, place=region.seat)
            each = counsel.motives(Aim.RELIEVE_UNREST).items()
            motives = {motive: min(_MOST_URGENT, points * unrest) for motive, points in each}
            yield Move(GiveRelief(region=name), reason, motives)
        if is_hungry(view, region):
            order = GiveRelief(region=name, stores=True)
            yield Move(
                order, RegionHungry(name, place=region.seat), counsel.motives(Aim.RELIEVE_HUNGER)
            )


def suppress_revolts(counsel: Counsel) -> Iterator[Move]:
    view, domain = counsel.view, counsel.domain.id
    for region in regions_in_revolt(view, domain):
        revolt, order = revolt_in(view, domain, region), Suppress(region=region.name)
        name, aim = revolt.name(view), Aim.SUPPRESS_REVOLT
        near = list(meet(counsel, revolt, order, name, aim))
        yield from near or march_on(counsel, revolt, name, aim)
