"""Surveying a domain: which hexes its forts claim, keep and lose."""

from collections import defaultdict
from collections.abc import Collection

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.at_large import State, at_large_in
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, Outlands, hexes_of
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.systems.holdings.forts.forts import Fort, Holding, forts_of
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.settlements.development import governed_land
from demesne_rules.systems.holdings.territory.frontier import widen_map
from demesne_rules.systems.holdings.territory.influence import Bid, bids_of, defended_by


class TerritoryChanged(DomainFact):
    before: int
    after: int
    gained: Collection[HexId]
    kept: Collection[HexId]
    """No longer defended, but not at risk."""
    slipping: Collection[HexId]
    grace: int
    last_turn: int


def register_fort(game: Game, hex_id: HexId) -> None:
    """Make the record of a hex's fort agree with the map. A new holder inherits no crisis."""
    hex_, fort = game.find(Hex, hex_id), game.find(Fort, hex_id)
    for crisis in at_large_in(game, State.CRISIS, hex_id):
        if not (hex_ and hex_.fort and hex_.holder == crisis.domain):
            game.remove(crisis)
    if not (hex_ and hex_.fort and hex_.holder):
        if fort:
            game.remove(fort)
    elif fort is None:
        game.put(Fort(domain=hex_.holder, hex=hex_id, kind=hex_.fort, raised=game.new_id()))
    else:
        game.put(fort.with_(domain=hex_.holder, kind=hex_.fort))


def survey(game: Game, domains: Collection[DomainId]) -> None:
    """They are surveyed together, so that a free hex goes to the best claim and not the first."""
    claims: dict[HexId, list[tuple[Bid, DomainId]]] = defaultdict(list)
    for domain in sorted(domains):
        widen_map(game, domain)
    for domain in sorted(domains):
        for key, bid in _project_forts(game, domain):
            if game.get(Hex, key).holder is None:
                claims[key].append((bid, domain))
    won: dict[DomainId, list[Hex]] = defaultdict(list)
    for key, bids in claims.items():
        won[min(bids)[1]].append(game.get(Hex, key))
    for domain in sorted(domains):
        people = transfer_land(game, won[domain], domain, "Land within a fort's Influence")
        _take_stock(game, domain, list(people.values()))


def _project_forts(game: Game, domain: DomainId) -> list[tuple[HexId, Bid]]:
    """Store what each fort reaches, and return its bids for the hexes that it defends."""
    forts = forts_of(game, domain)
    bids = {fort.hex: bids_of(game, fort) for fort in forts}
    best: dict[HexId, Bid] = {}
    for reached in bids.values():
        best |= {key: min(bid, best.get(key, bid)) for key, bid in reached.items()}
    defended = []
    for fort in forts:
        influence = tuple(sorted(bids[fort.hex]))
        ward = tuple(key for key in influence if best[key].fort == fort.hex)
        fort = fort.with_(influence=influence, ward=ward)
        fort = game.put(fort.with_(defended=defended_by(game, fort)))
        defended += [(key, bids[fort.hex][key]) for key in fort.defended]
    return defended


def _take_stock(game: Game, domain: DomainId, newcomers: list[Change]) -> None:
    old = game.get(Holding, domain)
    held = {hex_.id for hex_ in hexes_of(game, domain)}
    territory = held & {key for fort in forts_of(game, domain) for key in fort.defended}
    rights = tuple(key for key in old.old_rights if key in held)
    game.put(old.with_(territory=tuple(sorted(territory)), old_rights=rights, needs_survey=False))
    beyond = held - {hex_.id for hex_ in governed_land(game, domain)}
    forts = {fort.hex for fort in forts_of(game, domain)}
    at_risk = sorted((beyond - forts) & {*old.territory, *old.slipping})
    slipping = {key: old.slipping.get(key, 0) for key in at_risk}
    warned = {key: old.warned.get(key, game.turn) for key in at_risk}
    game.put(game.get(Holding, domain).with_(slipping=slipping, warned=warned))
    outlands = Outlands(domain=domain, hexes=tuple(sorted(beyond)))
    game.set(Outlands, domain, outlands if beyond else None)

    gained, exposed = territory - set(old.territory), (held & set(old.territory)) - territory
    # A first survey is no news.
    if (old.territory or old.slipping) and (gained or exposed):
        fact = TerritoryChanged(
            domain,
            before=len(old.territory),
            after=len(territory),
            gained=gained,
            kept=exposed - slipping.keys(),
            slipping=exposed & slipping.keys(),
            grace=weeks_of_grace(game),
            last_turn=game.turn + 1,
            changes=newcomers,
        )
        game.tell(court(domain), fact)


def weeks_of_grace(world: World) -> int:
    settings = world.one(HoldingsSettings)
    return settings.lapse_spans * settings.span_weeks


def survey_afresh(game: Game) -> None:
    survey(game, [holding.domain for holding in game.all(Holding) if holding.needs_survey])
