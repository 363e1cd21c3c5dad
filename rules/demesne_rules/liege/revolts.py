"""Revolts, and putting them down."""

from pydantic import Field

from demesne_rules.core.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.core.domains import Domain
from demesne_rules.core.forces import forces_of, lose_troops
from demesne_rules.core.game import Game
from demesne_rules.core.land import Region, RegionId, hexes_in, holder_of, people_in, regions_of
from demesne_rules.core.matters import Matter, Request, ask_dm
from demesne_rules.core.orders import RulerOrder
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.text import Count, counted, listed, named
from demesne_rules.core.world import World
from demesne_rules.liege.settings import LiegeSettings
from demesne_rules.liege.unrest import countryside, move_unrest


def revolt_odds(unrest: int) -> str:
    return f"{min(unrest, 10) * 10}% chance of revolt"


def roll_revolt(game: Game, region: Region) -> list[Line]:
    if region.rebels:
        return [Line("Revolt", "still under way", "answer it with /suppress")]
    unrest = countryside(game, region).unrest
    if not unrest:
        return [Line("Revolt", "none", "there is no unrest")]
    roll = game.roll("d10", "liege.revolt", region.id)
    working = f"rolled {roll.total} against unrest {unrest}"
    if roll.total > unrest:
        return [Line("Revolt", "none", working)]
    people = people_in(hexes_in(game, region))
    share = game.roll("d20", "liege.rebels", region.id).total
    rebels = min(people, max(people * share // 100, game.one(LiegeSettings).fewest_rebels))
    game.put(region.with_(rebels=rebels))
    if holder_of(game, region) is not None:
        news = f"Beacons burn in {region.name}. Its people have taken up arms against their ruler."
        game.tell(EVERYONE, Report(f"Revolt in {region.name}", news, tone="bad"))
    return [
        Line("Revolt", counted(rebels, "rebel"), f"{working}; {share}% of the people rise"),
        Line("The region pays nothing until you /suppress it."),
    ]


def regions_in_revolt(world: World, domain: DomainId) -> list[Region]:
    return [r for r in regions_of(world, domain) if r.rebels and holder_of(world, r) == domain]


class Suppress(RulerOrder, tag="suppress"):
    region: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        risen = regions_in_revolt(game, domain.id)
        if not risen:
            raise Refusal(f"No region of {domain.name} is in revolt.")
        if self.region is None and len(risen) > 1:
            examples = listed((region.name for region in risen[:5]), "or")
            raise Refusal(f"Which revolt? Name it with region: {examples}.")
        region = named(risen, self.region or risen[0].name, "region of yours in revolt")
        asked = (matter.question for matter in game.all(Matter))
        if any(isinstance(q, Suppression) and q.region == region.id for q in asked):
            raise Refusal(f"The DM is already ruling on the revolt in {region.name}.")
        ask_dm(game, Suppression(domain=domain.id, region=region.id))
        return f"{domain.name} moves against the rebels of {region.name}. The DM will rule on it."


class Suppression(Request, tag="liege.suppression"):
    domain: DomainId
    region: RegionId
    losses: Count = Field(0, title="Troops lost")

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to suppress the revolt in {world.get(Region, self.region).name}"

    def present(self, world: World) -> Report:
        region = world.get(Region, self.region)
        lines = [
            Line("Rebels", f"{region.rebels:,}"),
            *(Line(f.name, f.strength, f"in hex {f.hex}") for f in forces_of(world, self.domain)),
            Line("Troops lost, if it succeeds", f"{self.losses:,}"),
        ]
        text = f"{world.get(Domain, self.domain).name} moves against the rebels. Does it succeed?"
        return Report(f"Suppressing {region.name}", text, lines)

    def approve(self, game: Game) -> None:
        region = game.get(Region, self.region)
        if not region.rebels:
            raise Refusal(f"{region.name} is no longer in revolt.")
        game.put(region.with_(rebels=0))
        unrest = countryside(game, region).unrest
        lines = move_unrest(game, region, unrest // 2 - unrest, "halved by suppression")
        if lost := lose_troops(game, self.domain, self.losses):
            lines.append(Line("Troops lost", f"{lost:,}"))
        title = f"The revolt in {region.name} is over"
        text = self.note or "The rebels scatter to their farms. The region pays again next month."
        game.tell(self.asker, Report(title, text, lines, tone="good"))
        game.tell(EVERYONE, Report(title, "The beacons have gone out."))
