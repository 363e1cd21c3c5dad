"""Putting revolts down."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Hex, Region, RegionId, regions_of
from demesne_rules.realm.military.forces import Force, forces_of, lose_share
from demesne_rules.systems.liege.regions import chosen_region, is_hidden
from demesne_rules.systems.liege.unrest.revolts import RevoltEnded
from demesne_rules.systems.liege.unrest.unrest import countryside, move_unrest


class RevoltSuppressed(Fact):
    region: str
    unrest: Sequence[Change]
    losses: Sequence[Change] = ()
    fallen: int = 0
    note: str = ""


class SuppressionFailed(Fact):
    region: str
    fallen: int
    note: str


class SuppressionCalledOff(Fact):
    region: str


def regions_in_revolt(world: World, domain: DomainId) -> list[Region]:
    """Rebels cut the income of all who have land in a region, so any of them may act."""
    return [region for region in regions_of(world, domain) if region.rebels]


class Suppress(RulerOrder, tag="suppress"):
    region: str | None = None
    plan: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        risen = regions_in_revolt(game, domain.id)
        if not risen:
            raise Refusal(f"No region of {domain.name} is in revolt.")
        region = chosen_region(risen, self.region, "region of yours in revolt")
        asked = waiting(game, Suppression)
        if any((other.domain, other.region) == (domain.id, region.id) for other in asked):
            raise Refusal(f"The DM is already ruling on the revolt in {region.name}.")
        ask_dm(
            game, Suppression(domain=domain.id, region=region.id, name=region.name, plan=self.plan)
        )
        return f"{domain.name} moves against the rebels of {region.name}. The DM will rule on it."


class Suppression(Request, tag="liege.suppression"):
    is_attempt = True

    domain: DomainId
    region: RegionId
    name: str
    plan: Words
    losses: Count = Field(0, title="Troops lost")

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to suppress the revolt in {self.name}"

    def approve(self, game: Game) -> None:
        if self._stands_down(game):
            return
        region = game.put(game.get(Region, self.region).with_(rebels=0))
        land = countryside(game, region)
        calm = move_unrest(game, region, land.unrest // 2 - land.unrest, "halved by suppression")
        if land.holder is not None and land.holder != self.domain:
            news = RevoltSuppressed(region.name, calm, place=region.seat, changes=calm)
            game.tell(court(land.holder), news)
            calm = []
        fallen, losses = self._lose_share(game)
        changes = [*calm, *losses]
        fact = RevoltSuppressed(
            region.name, calm, losses, fallen, self.note, place=region.seat, changes=changes
        )
        game.tell(self.asker, fact)
        if not is_hidden(game, region):
            game.tell(EVERYONE, RevoltEnded(region.name, place=region.seat))

    def veto(self, game: Game) -> None:
        if self._stands_down(game):
            return
        fallen, losses = self._lose_share(game)
        game.tell(self.asker, SuppressionFailed(self.name, fallen, self.note, changes=losses))

    def is_moot(self, world: World) -> bool:
        return all(region.id != self.region for region in regions_in_revolt(world, self.domain))

    def _stands_down(self, game: Game) -> bool:
        if not self.is_moot(game):
            return False
        game.tell(self.asker, SuppressionCalledOff(self.name))
        return True

    def is_near(self, world: World, force: Force) -> bool:
        camp = world.find(Hex, force.hex)
        return camp is not None and camp.region == self.region

    def _lose_share(self, game: Game) -> tuple[int, list[Change]]:
        """Forces in the region bear the losses first."""
        forces = sorted(forces_of(game, self.domain), key=lambda f: not self.is_near(game, f))
        start = len(game.trail.ledger)
        fallen = lose_share(game, forces, self.losses, "Lost against rebels")
        return fallen, game.trail.ledger[start:]
