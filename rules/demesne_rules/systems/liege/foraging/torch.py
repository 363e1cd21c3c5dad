"""Burning the land."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import RegionId
from demesne_rules.realm.military.forces import at_home
from demesne_rules.systems.liege.foraging.reach import (
    Consequences,
    chosen_force,
    consequences,
    farms_in_reach,
    give_up,
    lay_burdens,
    reach_in_miles,
    regions_touched,
    within_its_power,
)
from demesne_rules.systems.liege.foraging.scars import scar_on, show_scar
from demesne_rules.systems.liege.unrest.security import Burdened, changes_of


class Torchings(CourtEntity, tag="liege.torchings"):
    """Orders take effect at once, so only this keeps a ruler from burning a region all day."""

    turn: int
    regions: tuple[RegionId, ...]


class TorchingAsked(Fact):
    force: str
    own_land: bool
    consequences: Consequences


class Torched(Fact):
    force: str
    burdens: Sequence[Burdened]


def _burned_this_turn(world: World, domain: DomainId) -> tuple[RegionId, ...]:
    record = world.find(Torchings, domain)
    return record.regions if record and record.turn == world.turn else ()


class Torch(RulerOrder, tag="torch"):
    force: str | None = None
    over_border: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        force = chosen_force(game, domain.id, self.force)
        farms = farms_in_reach(game, force, over_border=self.over_border)
        scorched_earth = at_home(game, force) and not self.over_border
        farms = [hex_ for hex_ in farms if scorched_earth or hex_.holder != domain.id]
        if not farms:
            miles = reach_in_miles(game, force)
            whose = "of yours" if scorched_earth else "of anyone else's"
            raise Refusal(f"There are no farms {whose} within {miles} miles of {force.name}.")
        if not (farms := [hex_ for hex_ in farms if not scar_on(game, hex_).torched]):
            raise Refusal(f"The land around hex {force.hex} is burned already, until spring.")
        done = _burned_this_turn(game, domain.id)
        hexes = [hex_ for hex_ in farms if hex_.region not in done]
        if not hexes:
            names = listed(region.name for region in regions_touched(game, farms))
            raise Refusal(f"You have already torched {names} this turn. Wait for the next.")
        ahead = consequences(game, domain.id, hexes, "torch")
        game.confirm(TorchingAsked(force.name, scorched_earth, ahead), blind=not scorched_earth)

        if not (hexes := within_its_power(game, force, hexes)):
            return give_up(game, force, "torch")
        regions = regions_touched(game, hexes)
        burned = (*done, *(region.id for region in regions))
        game.put(Torchings(domain=domain.id, turn=game.turn, regions=burned))
        game.put(force.with_(delay=force.delay + 1))
        for hex_ in hexes:
            show_scar(game, scar_on(game, hex_).with_(torched=True), (hex_.holder, domain.id))
        burdens = lay_burdens(game, domain.id, force, hexes, "torch")
        fact = Torched(force.name, burdens, place=force.hex, changes=changes_of(burdens))
        game.tell(court(domain.id), fact)
        return f"{domain.name} torched {listed(region.name for region in regions)}."
