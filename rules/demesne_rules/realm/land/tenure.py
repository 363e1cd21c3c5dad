"""Land changing hands."""

from collections.abc import Iterable, Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.realm.land.hexes import Hex, Region, RegionId, hexes_in, hexes_of, people_in
from demesne_rules.realm.signals import LandChanged


class LandPassed(Fact):
    """Without a fight."""

    giver: DomainId
    taker: DomainId
    region: Region


def transfer_land(
    game: Game, hexes: Sequence[Hex], to: DomainId | None, why: str, *, conquest: bool = False
) -> dict[DomainId, Change]:
    """Give the hexes to a domain, or to nobody. Returns the change in each domain's people."""
    moving = [hex_ for given in hexes if (hex_ := game.get(Hex, given.id)).holder != to]
    if not moving:
        return {}
    losers = tuple(dict.fromkeys(hex_.holder for hex_ in moving if hex_.holder))
    before = {domain: people_in(hexes_of(game, domain)) for domain in (*losers, to) if domain}
    for hex_ in moving:
        game.put(hex_.with_(holder=to))
        region = game.get(Region, hex_.region)
        if region.seat == hex_.id:
            game.put(region.with_(taken=game.week))
    keep_secrets(game, {hex_.region for hex_ in moving})
    changes = {
        domain: game.record(domain, "people", people, people_in(hexes_of(game, domain)), why)
        for domain, people in before.items()
    }
    game.signal(LandChanged(to, losers, tuple(hex_.id for hex_ in moving), conquest))
    return changes


def keep_secrets(game: Game, regions: Iterable[RegionId]) -> None:
    """Hide each region whose hexes are all hidden. Call after hexes change hands or are hidden."""
    for key in sorted(regions):
        region = game.get(Region, key)
        if not (hexes := hexes_in(game, region)):
            continue
        secret_of = None
        if all(hex_.hidden for hex_ in hexes):
            knowers = {*(region.secret_of or ()), *(hex_.holder for hex_ in hexes if hex_.holder)}
            secret_of = tuple(sorted(knowers))
        if secret_of != region.secret_of:
            game.put(region.with_(secret_of=secret_of))
