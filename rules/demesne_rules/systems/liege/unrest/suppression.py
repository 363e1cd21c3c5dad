"""Putting revolts down."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Words
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.sorties import JUDGED_ALONE, odds_against
from demesne_rules.realm.incidents.uprisings import Uprising, people_in_arms
from demesne_rules.realm.land.hexes import Hex, Region, RegionId, hexes_in, regions_of
from demesne_rules.realm.military.combat.sides import Fight, Side
from demesne_rules.realm.military.forces import lose_share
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


class Revolt(Uprising, tag="liege.revolt-at-bay"):
    region: RegionId

    def name(self, world: World) -> str:
        return f"the rebels of {world.get(Region, self.region).name}"

    def enemy(self, world: World) -> Side:
        return people_in_arms(world, "rebels", world.get(Region, self.region).rebels)

    def homes(self, world: World) -> list[Hex]:
        return hexes_in(world, world.get(Region, self.region))

    def stands(self, world: World) -> bool:
        return any(region.id == self.region for region in regions_in_revolt(world, self.domain))

    def put_to_the_dm(self, game: Game, plan: str) -> None:
        name, asked = game.get(Region, self.region).name, waiting(game, Suppression)
        if any((other.domain, other.region) == (self.domain, self.region) for other in asked):
            raise Refusal(f"The DM is already ruling on the revolt in {name}.")
        ask_dm(game, Suppression(domain=self.domain, region=self.region, name=name, plan=plan))

    def thinned(self, game: Game, losses: Sequence[int]) -> Self:
        region = game.get(Region, self.region)
        game.put(region.with_(rebels=max(1, region.rebels - sum(losses))))
        return self

    def decided(self, game: Game, fight: Fight, *, attacker_won: bool) -> None:
        if attacker_won:
            self.put_down(game)
        else:
            name = game.get(Region, self.region).name
            game.tell(court(self.domain), SuppressionFailed(name, 0, ""))

    def put_down(
        self, game: Game, fallen: int = 0, losses: Sequence[Change] = (), note: str = ""
    ) -> None:
        region = game.put(game.get(Region, self.region).with_(rebels=0))
        land = countryside(game, region)
        calm = move_unrest(game, region, land.unrest // 2 - land.unrest, "halved by suppression")
        if land.holder is not None and land.holder != self.domain:
            news = RevoltSuppressed(region.name, calm, place=region.seat, changes=calm)
            game.tell(court(land.holder), news)
            calm = []
        changes = [*calm, *losses]
        fact = RevoltSuppressed(
            region.name, calm, losses, fallen, note, place=region.seat, changes=changes
        )
        game.tell(court(self.domain), fact)
        if not is_hidden(game, region):
            game.tell(EVERYONE, RevoltEnded(region.name, place=region.seat))


def revolt_in(world: World, domain: DomainId, region: Region) -> Revolt:
    """It is met at the region's seat, or else where the domain has most people there."""
    own = [hex_ for hex_ in hexes_in(world, region) if hex_.holder == domain]
    field = max(own, key=lambda hex_: (hex_.id == region.seat, hex_.people, hex_.id))
    return Revolt(domain=domain, hex=field.id, region=region.id)


def revolt_meant(world: World, domain: DomainId, typed: str | None) -> Revolt | None:
    if not (risen := regions_in_revolt(world, domain)):
        return None
    return revolt_in(world, domain, chosen_region(risen, typed, "region of yours in revolt"))


class Suppression(Request, tag="liege.suppression"):
    """A plan in the ruler's own words."""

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

    def revolt(self, world: World) -> Revolt | None:
        """None once it has ended, or the domain has no land there."""
        risen = (each for each in regions_in_revolt(world, self.domain) if each.id == self.region)
        return next((revolt_in(world, self.domain, region) for region in risen), None)

    def gap(self, world: World) -> str:
        return JUDGED_ALONE if self.revolt(world) else ""

    def approve(self, game: Game) -> None:
        if revolt := self.revolt(game):
            revolt.put_down(game, *self._lose_share(game, revolt), self.note)
        else:
            game.tell(self.asker, SuppressionCalledOff(self.name))

    def veto(self, game: Game) -> None:
        if revolt := self.revolt(game):
            fallen, losses = self._lose_share(game, revolt)
            game.tell(self.asker, SuppressionFailed(self.name, fallen, self.note, changes=losses))
        else:
            game.tell(self.asker, SuppressionCalledOff(self.name))

    def _lose_share(self, game: Game, revolt: Revolt) -> tuple[int, list[Change]]:
        start, forces = len(game.trail.ledger), odds_against(game, revolt).forces
        fallen = lose_share(game, forces, self.losses, "Lost against rebels")
        return fallen, game.trail.ledger[start:]
