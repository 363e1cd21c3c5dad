"""Surveying a domain: which hexes its forts claim, keep and lose."""

from collections import defaultdict
from collections.abc import Collection

from demesne_rules.core.audience import DomainId, court
from demesne_rules.core.game import Game
from demesne_rules.core.grid import HexId
from demesne_rules.core.land import Hex, Outlands, hexes_of
from demesne_rules.core.ledger import moved
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.tenure import transfer_land
from demesne_rules.core.text import counted
from demesne_rules.core.world import World
from demesne_rules.holdings.development import governed_land
from demesne_rules.holdings.forts import Fort, Holding, forts_of, some_hexes
from demesne_rules.holdings.influence import Bid, bids_of, defended_by
from demesne_rules.holdings.settings import HoldingsSettings


def register_fort(game: Game, hex_id: HexId) -> None:
    """Make the record of a hex's fort agree with the map. A new holder inherits no crisis."""
    hex_, fort = game.find(Hex, hex_id), game.find(Fort, hex_id)
    if not (hex_ and hex_.fort and hex_.holder):
        if fort:
            game.remove(fort)
    elif fort is None:
        game.put(Fort(domain=hex_.holder, hex=hex_id, kind=hex_.fort, raised=game.new_id()))
    else:
        crisis = fort.crisis if fort.domain == hex_.holder else None
        game.put(fort.with_(domain=hex_.holder, kind=hex_.fort, crisis=crisis))


def survey(game: Game, domains: Collection[DomainId]) -> None:
    """They are surveyed together, so that a free hex goes to the best claim and not the first."""
    claims: dict[HexId, list[tuple[Bid, DomainId]]] = defaultdict(list)
    for domain in sorted(domains):
        for key, bid in _project_forts(game, domain):
            if game.get(Hex, key).holder is None:
                claims[key].append((bid, domain))
    won: dict[DomainId, list[Hex]] = defaultdict(list)
    for key, bids in claims.items():
        won[min(bids)[1]].append(game.get(Hex, key))
    for domain in sorted(domains):
        people = transfer_land(game, won[domain], domain, "Land within a fort's Influence")
        _take_stock(game, domain, [change.line() for change in people.values() if change.amount])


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


def _take_stock(game: Game, domain: DomainId, newcomers: list[Line]) -> None:
    old = game.get(Holding, domain)
    held = {hex_.id for hex_ in hexes_of(game, domain)}
    territory = held & {key for fort in forts_of(game, domain) for key in fort.defended}
    rights = tuple(key for key in old.old_rights if key in held)
    game.put(old.with_(territory=tuple(sorted(territory)), old_rights=rights))
    beyond = held - {hex_.id for hex_ in governed_land(game, domain)}
    slipping = {k: old.slipping.get(k, 0) for k in sorted(beyond & {*old.territory, *old.slipping})}
    game.put(game.get(Holding, domain).with_(slipping=slipping))
    outlands = Outlands(domain=domain, hexes=tuple(sorted(beyond)))
    game.set(Outlands, domain, outlands if beyond else None)

    gained, exposed = territory - set(old.territory), slipping.keys() - old.slipping.keys()
    # A first survey is no news.
    if old.territory and (gained or exposed):
        lines = [moved("hexes of territory", len(old.territory), len(territory)), *newcomers]
        lines += [Line("Gained", some_hexes(gained))] * bool(gained)
        if exposed:
            weeks = counted(weeks_of_grace(game), "week")
            lines.append(Line("No longer defended", some_hexes(exposed), f"lost in {weeks}"))
            lines.append(Line("/fort list shows what each fort lacks."))
        title = "Land lies undefended" if exposed else "Your territory grows"
        game.tell(court(domain), Report(title, lines=lines, tone="bad" if exposed else "good"))


def weeks_of_grace(world: World) -> int:
    settings = world.one(HoldingsSettings)
    return settings.lapse_spans * settings.span_weeks


def lapse_land(game: Game) -> None:
    # What was decided at the turn's start must be surveyed before any land is lost.
    exposed = {holding.domain: holding.slipping for holding in game.all(Holding)}
    game.settle()
    for holding in game.all(Holding):
        before = exposed.get(holding.domain, {})
        slipping = {key: weeks + (key in before) for key, weeks in holding.slipping.items()}
        game.put(holding.with_(slipping=slipping))
        if lost := [key for key, weeks in slipping.items() if weeks >= weeks_of_grace(game)]:
            hexes = [game.get(Hex, key) for key in lost]
            people = transfer_land(game, hexes, None, "Undefended land")[holding.domain]
            text = "No patrol has been seen there for too long, and it answers to you no more."
            lines = [Line("Lost", some_hexes(lost)), *[people.line()] * bool(people.amount)]
            game.tell(court(holding.domain), Report("Land is lost", text, lines, tone="bad"))
            game.log(holding.domain, f"Undefended land was lost: {some_hexes(lost)}.")
