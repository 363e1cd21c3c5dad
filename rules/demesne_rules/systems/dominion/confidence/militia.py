"""Fighting a militia that has taken the field without a revolt to join."""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm import ways_out
from demesne_rules.realm.incidents.uprisings import Uprising, people_in_arms
from demesne_rules.realm.land.hexes import Hex, hexes_of, home_of, regions_of
from demesne_rules.realm.military.combat.sides import Fight, Side
from demesne_rules.systems.dominion.confidence.bands import BandEffects, band_effects, militia_of
from demesne_rules.systems.dominion.confidence.score import Confidence, band_of


class MilitiaSet(DomainFact):
    afield: bool
    effects: BandEffects


def set_militia(game: Game, domain: DomainId, *, afield: bool) -> None:
    game.put(game.get(Confidence, domain).with_(afield=afield))
    game.tell(court(domain), MilitiaSet(domain, afield, band_effects(game, domain)))


def can_be_fought(world: World, domain: DomainId) -> bool:
    """In a revolt it is among the rebels, and in open revolution no defeat sends it home."""
    confidence = world.find(Confidence, domain)
    if confidence is None or not confidence.afield or not militia_of(world, domain):
        return False
    risen = any(region.rebels for region in regions_of(world, domain))
    return not risen and bool(band_of(world, domain).income)


class Militia(Uprising, tag="dominion.militia"):
    def name(self, world: World) -> str:
        return "the militia"

    def enemy(self, world: World) -> Side:
        return people_in_arms(world, "militia", militia_of(world, self.domain))

    def put_to_the_dm(self, game: Game, plan: str) -> None:
        raise Refusal("Leave out the plan to fight the militia.", ways_out.OWN_PLAN)

    def homes(self, world: World) -> list[Hex]:
        return hexes_of(world, self.domain)

    def stands(self, world: World) -> bool:
        return can_be_fought(world, self.domain)

    def decided(self, game: Game, fight: Fight, *, attacker_won: bool) -> None:
        if attacker_won:
            set_militia(game, self.domain, afield=False)


def militia_against(world: World, domain: DomainId, _: str | None = None) -> Militia | None:
    if not can_be_fought(world, domain):
        return None
    return Militia(domain=domain, hex=home_of(world, domain).id)
