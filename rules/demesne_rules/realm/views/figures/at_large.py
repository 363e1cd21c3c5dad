"""What is still at large in a domain's land, and what it has asked of the DM."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import capital, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import Dial, Fix, shifting_dial
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.incidents.at_large import AtLarge, State, at_large, dwellers, uncleared
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.incidents.rulings import Pending
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import Figure, Part


def open_reports(world: World, domain: Domain) -> Iterator[Part]:
    """Those that wait for the ruler are listed with the domain's other decisions."""
    yield Part("Open reports", _at_large(world, domain.id))
    pending = world.where(Pending, "domain", domain.id)
    yield Part("With the DM", (Line(f"Your request {each.subject}") for each in pending))


def _at_large(world: World, domain: DomainId) -> Iterator[Figure]:
    if world.has_rules_for(Subject.WILDERNESS):
        yield from (_watch(world, watch) for watch in at_large(world, State.WATCHED, domain))
    for hex_ in uncleared(world, domain):
        if bands := dwellers(world, hex_.id):
            yield _lair(world, hex_.id, bands)
    for crisis in at_large(world, State.CRISIS, domain):
        rule, blocks = "It lasts until it is resolved.", "its settlements cannot grow; see /inbox"
        yield Figure(f"Crisis in hex {crisis.hex}", crisis.name, rule, note=blocks)


def _watch(world: World, watch: AtLarge) -> Figure:
    return Figure(
        f"Weeks of watch left in hex {watch.hex}",
        watch.week + 1 - world.week,
        "When the watch is over, its report is heard of again.",
        [Line("Watched", watch.name)],
        label=f"Under watch in hex {watch.hex}",
        reads=watch.name,
        note=f"until {world.calendar.date_name(watch.week)}",
        dial=shifting_dial(watch, "week"),
    )


def _lair(world: World, key: str, bands: list[AtLarge]) -> Figure:
    return Figure(
        f"Lair in hex {key}",
        listed(band.name for band in bands),
        "They stay until the lair is cleared.",
        note=way_to_clear(world),
        beside=lambda: (_dwellers(band, band.foe) for band in bands if band.foe and band.foe.count),
    )


def _dwellers(lair: AtLarge, foe: Foe) -> Figure:
    def turn(game: Game, fix: Fix) -> None:
        game.put(lair.with_(foe=foe.with_(count=fix.to)))

    rule = "As many as were reported when they settled there."
    return Figure(f"{capital(foe.plural)} in hex {lair.hex}", foe.count, rule, dial=Dial(turn, 1))


def way_to_clear(view: World) -> str:
    if view.has_rules_for(Subject.WILDERNESS):
        return "/domain clear-lair"
    return "/fort claim" if view.has_rules_for(Subject.FORTS) else ""
