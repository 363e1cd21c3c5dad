"""A force that forages by itself when its food runs low."""

from collections.abc import Iterator
from functools import partial

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import enemies_of, spared_by
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.domains.unfinished import Unfinished
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import Force, at_home, forces_of, one_force
from demesne_rules.realm.military.supplies import eats_today
from demesne_rules.realm.military.tables import appetite, days_of_food
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.systems.liege.foraging.forage import Haul, forage, plan_forage, unstripped
from demesne_rules.systems.liege.foraging.reach import within_its_power
from demesne_rules.systems.liege.tables import LiegeTables


class StandingOrderAsked(Fact):
    force: str
    low_days: int


class StandingOrder(RulerOrder, tag="forage-when-low"):
    force: str | None = None
    forage_when_low: bool = True

    def rule(self, game: Game, domain: Domain) -> str:
        force, low = one_force(game, domain.id, self.force), game.tables(LiegeTables).low_days
        if self.forage_when_low:
            game.confirm(StandingOrderAsked(force.name, low))
        game.put(
            force.with_(
                forages_when_low=self.forage_when_low, never_forages=not self.forage_when_low
            )
        )
        return (
            f"{force.name} will {'' if self.forage_when_low else 'not '}forage away from home "
            f"whenever it is down to {counted(low, 'day')} of food."
        )


def standing_orders(world: World, domain: DomainId) -> Iterator[Unfinished]:
    for force in forces_of(world, domain):
        if force.forages_when_low:
            yield Unfinished(
                force.name, "forages when its food runs low", partial(_forbid_foraging, force.id)
            )


def _forbid_foraging(force: str, game: Game) -> None:
    game.put(game.get(Force, force).with_(forages_when_low=False))


def _unbidden_haul(world: World, force: Force) -> Haul | None:
    if force.never_forages or not force.troops or at_home(world, force):
        return None
    enemies, spared = enemies_of(world, force.domain), spared_by(world, force.domain)

    def is_fair_game(hex_: Hex) -> bool:
        if hex_.holder is None or hex_.holder in enemies:
            return True
        return force.forages_when_low and hex_.holder not in spared

    # Bare or guarded land is no error here: the force turns back or goes hungry, and says so.
    try:
        hexes = within_its_power(world, force, [*filter(is_fair_game, unstripped(world, force))])
        haul = plan_forage(world, force, hexes)
    except Refusal:
        return None
    affordable = (haul.price or 0) <= world.get(Treasury, force.domain).spendable
    # A day spent gathering less than a day's food would hold the force where it starves.
    return haul if affordable and haul.supplies > appetite(world, force) else None


def would_find_forage(world: World, force: Force) -> bool:
    return _unbidden_haul(world, force.with_(supplies=0)) is not None


def forage_if_low(game: Game, force: Force) -> None:
    if not eats_today(game, force) or days_of_food(game, force) > game.tables(LiegeTables).low_days:
        return
    if haul := _unbidden_haul(game, force):
        forage(game, haul, by_standing_order=True)
        game.log(force.domain, f"{force.name} foraged {haul.supplies:,} supplies unbidden.")
