"""What a caretaker sees to under these rules: plague, unrest, hunger and revolt."""

from collections.abc import Iterator

from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.incidents.sorties import odds_against
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.land.hexes import Region, hexes_in, holder_of, people_in
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.defence import march_on, meet
from demesne_rules.realm.npc.moves import Counsel, Move, Reason
from demesne_rules.realm.npc.surveys import own_regions
from demesne_rules.systems.liege.regions import inhabited_neighbours
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.seasons.quarantine import Quarantine
from demesne_rules.systems.liege.unrest.relief import (
    GiveRelief,
    had_relief,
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


def give_relief(counsel: Counsel) -> Iterator[Move]:
    view, own = counsel.view, counsel.domain.id
    stores = view.get(Estate, own).stores
    for land in view.where(Countryside, "holder", own):
        hungry = is_lean(view, land.year)
        if not (land.unrest or hungry):
            continue
        region = view.get(Region, land.region)
        if had_relief(view, region) or not people_in(hexes_in(view, region, own)):
            continue
        name, seat = region.name, region.seat
        if land.unrest and relief_price(view, own, region) <= counsel.purse:
            each = counsel.motives(Aim.RELIEVE_UNREST).items()
            motives = {motive: min(_MOST_URGENT, points * land.unrest) for motive, points in each}
            reason = RegionRestless(name, land.unrest, place=seat)
            yield Move(GiveRelief(region=name), reason, motives)
        if hungry and supplies_for(view, own, region) <= stores:
            order = GiveRelief(region=name, stores=True)
            yield Move(order, RegionHungry(name, place=seat), counsel.motives(Aim.RELIEVE_HUNGER))


def suppress_revolts(counsel: Counsel) -> Iterator[Move]:
    view, aim = counsel.view, Aim.SUPPRESS_REVOLT
    for region in (each for each in own_regions(counsel) if each.rebels):
        revolt, order = revolt_in(view, counsel.domain.id, region), Suppress(region=region.name)
        odds, name = odds_against(view, revolt), revolt.name(view)
        yield from meet(counsel, odds, order, name, aim) or march_on(counsel, odds, name, aim)
