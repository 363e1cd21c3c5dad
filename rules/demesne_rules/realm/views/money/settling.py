"""How the settling of free land reads."""

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Region, people_in, resources_in_words
from demesne_rules.realm.land.settling import (
    LandClaimed,
    Settled,
    Settling,
    WouldSettle,
    free_land,
)

words = Wording()


@words
def _would_settle(fact: WouldSettle, reader: Reader) -> Report:
    lines = [
        Line("Families", f"{fact.families:,}", "your own, who leave their homes"),
        Line("Cost", gp(fact.cost), "paid when they set out"),
    ]
    return Report(f"Settle {fact.region.name}?", "They go once it is approved.", lines)


@words
def _settling(request: Settling, reader: Reader) -> Report:
    view = reader.view
    region = view.get(Region, request.region)
    land = free_land(view, region)
    lines = [
        Line("Families sent", f"{request.families:,}"),
        Line("Cost", gp(request.cost(view))),
        Line("Hexes claimed", f"{len(land):,}", f"its seat is {region.seat}"),
        Line("People there already", f"{people_in(land):,}"),
    ]
    return Report(f"{request.realm(view)} would settle {region.name}", lines=lines)


@words
def _settled(fact: Settled, reader: Reader) -> Report:
    text = f"{fact.families:,} families have loaded their carts, and the land is yours. {fact.note}"
    lines = list(net_lines(fact.changes))
    if resources := fact.region.resources:
        lines.append(Line("Resources", resources_in_words(resources)))
    return Report(f"{fact.region.name} is settled", text.strip(), lines, tone="good")


@words
def _land_claimed(fact: LandClaimed, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.domain)} settles {fact.region.name}"
    return Report(title, reader.aside(["Boundary stones are set, and the first roofs go up."]))
