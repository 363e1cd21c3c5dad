"""What a caretaker sees to under these rules: plague, unrest, hunger and revolt."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.incidents.sorties import odds_against
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.land.hexes import Region, holder_of
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.defence import march_on, meet
from demesne_rules.realm.npc.moves import Counsel, Motives, Move, Prospect, Reason
from demesne_rules.realm.npc.surveys import own_regions
from demesne_rules.systems.liege.regions import inhabited_neighbours
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.seasons.population import revolt_odds
from demesne_rules.systems.liege.seasons.quarantine import Quarantine
from demesne_rules.systems.liege.unrest.relief import (
    GiveRelief,
    can_have_relief,
    is_lean,
    relief_price,
    supplies_for,
)
from demesne_rules.systems.liege.unrest.suppression import revolt_in
from demesne_rules.systems.liege.unrest.unrest import Countryside

_MOST_URGENT = 10


class PlagueMaySpread(Reason):
    region: str


class PlagueIsSpent(Reason):
    region: str


class RegionRestless(Reason):
    region: str
    unrest: int
    revolt_odds: Fraction


class RegionHungry(Reason):
    region: str


def contain_plague(counsel: Counsel) -> Iterator[Move]:
    """A quarantine stops only an outbreak's spread, and breeds unrest for as long as it lasts."""
    view = counsel.view
    for region in own_regions(counsel):
        plague, name = view.find(Plague, region.id), region.name
        if plague is None or holder_of(view, region) != counsel.domain.id:
            continue
        if plague.fresh and not plague.quarantined and inhabited_neighbours(view, region):
            reason = PlagueMaySpread(name, place=region.seat)
            yield Move(Quarantine(region=name), reason, counsel.motives(Aim.QUARANTINE))
        elif plague.quarantined and not plague.fresh:
            lift = Quarantine(region=name, lift=True)
            yield Move(
                lift, PlagueIsSpent(name, place=region.seat), counsel.motives(Aim.LIFT_QUARANTINE)
            )


def give_relief(counsel: Counsel) -> Iterator[Prospect]:
    view = counsel.view
    for land in view.where(Countryside, "holder", counsel.domain.id):
        if land.unrest:
            each = counsel.motives(Aim.RELIEVE_UNREST).items()
            motives = {motive: min(_MOST_URGENT, points * land.unrest) for motive, points in each}
            yield Prospect(motives, _with_coin(counsel, land, motives))
        if is_lean(view, land.year):
            yield Prospect(counsel.motives(Aim.RELIEVE_HUNGER), _from_the_stores(counsel, land))


def _with_coin(counsel: Counsel, land: Countryside, motives: Motives) -> Iterator[Move]:
    view, own, region = counsel.view, counsel.domain.id, counsel.view.get(Region, land.region)
    if can_have_relief(view, own, region) and relief_price(view, own, region) <= counsel.purse:
        reason = RegionRestless(
            region.name, land.unrest, revolt_odds(view, region), place=region.seat
        )
        yield Move(GiveRelief(region=region.name), reason, motives)


def _from_the_stores(counsel: Counsel, land: Countryside) -> Iterator[Move]:
    view, own, region = counsel.view, counsel.domain.id, counsel.view.get(Region, land.region)
    stocked = supplies_for(view, own, region) <= view.get(Estate, own).stores
    if stocked and can_have_relief(view, own, region):
        order = GiveRelief(region=region.name, stores=True)
        reason = RegionHungry(region.name, place=region.seat)
        yield Move(order, reason, counsel.motives(Aim.RELIEVE_HUNGER))


def suppress_revolts(counsel: Counsel) -> Iterator[Move]:
    view, aim = counsel.view, Aim.SUPPRESS_REVOLT
    for region in (each for each in own_regions(counsel) if each.rebels):
        revolt, order = revolt_in(view, counsel.domain.id, region), Suppress(region=region.name)
        odds, name = odds_against(view, revolt), revolt.name(view)
        yield from meet(counsel, odds, order, name, aim) or march_on(counsel, odds, name, aim)
