"""A force that forages by itself when its food runs low."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import spared_by
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.domains.unfinished import Unfinished
from demesne_rules.realm.military.forces import Force, at_home, forces_of, one_force
from demesne_rules.realm.military.tables import appetite, days_of_food
from demesne_rules.systems.liege.foraging.forage import forage, plan_forage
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
        game.put(force.with_(forages_when_low=self.forage_when_low))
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


def forage_if_low(game: Game, force: Force) -> None:
    if not (force.forages_when_low and force.troops) or at_home(game, force):
        return
    if days_of_food(game, force) > game.tables(LiegeTables).low_days:
        return
    # Bare land or an empty purse is no error here: the force goes hungry, and that is reported.
    with suppress(Refusal):
        haul = plan_forage(game, force)
        spared = spared_by(game, force.domain) & {hex_.holder for hex_ in haul.hexes}
        # A day spent gathering less than a day's food would hold the force where it starves.
        if haul.supplies > appetite(game, force) and not spared:
            forage(game, haul, by_standing_order=True)
            game.log(force.domain, f"{force.name} foraged {haul.supplies:,} supplies unbidden.")
