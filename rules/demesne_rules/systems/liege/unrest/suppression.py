"""Putting revolts down."""

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Count, Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Hex, Region, RegionId, regions_of
from demesne_rules.realm.military.forces import Force, forces_of, take_losses
from demesne_rules.systems.liege.regions import chosen_region, is_hidden
from demesne_rules.systems.liege.unrest.unrest import countryside, move_unrest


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

    def present(self, world: World) -> Report:
        title, name = f"Suppressing {self.name}", name_of(world, self.domain)
        if self._is_moot(world):
            text = f"The revolt has ended, or {name} has no land there. Either answer closes this."
            return Report(title, text)
        forces = [
            Line(f.name, f.strength, "in the region" if self._near(world, f) else f"in hex {f.hex}")
            for f in forces_of(world, self.domain)
        ]
        lines = [
            Line("Rebels", f"{world.get(Region, self.region).rebels:,}"),
            *(forces or [Line("Forces", "none")]),
            Line("Troops lost, either way", f"{self.losses:,}"),
        ]
        text = f"{name} moves against the rebels. Approve if it succeeds, and refuse if it fails."
        return Report(title, text + f"\n\nThe plan: {self.plan}" * bool(self.plan), lines)

    def approve(self, game: Game) -> None:
        if self._stands_down(game):
            return
        region = game.put(game.get(Region, self.region).with_(rebels=0))
        land = countryside(game, region)
        calm = move_unrest(game, region, land.unrest // 2 - land.unrest, "halved by suppression")
        title = f"The revolt in {region.name} is over"
        text = "The rebels scatter to their farms."
        if land.holder not in (None, self.domain):
            game.tell(court(land.holder), Report(title, text, calm, tone="good"))
        lines = [*calm * (land.holder == self.domain), *self._bleed(game)]
        game.tell(self.asker, Report(title, self.note or text, lines, tone="good"))
        if not is_hidden(game, region):
            game.tell(EVERYONE, Report(title, "The beacons have gone out."))

    def veto(self, game: Game) -> None:
        if self._stands_down(game):
            return
        text = self.note or "The attempt has failed. You may /suppress again, with a better plan."
        title = f"The rebels of {self.name} hold out"
        game.tell(self.asker, Report(title, text, self._bleed(game), tone="bad"))

    def _is_moot(self, world: World) -> bool:
        return all(region.id != self.region for region in regions_in_revolt(world, self.domain))

    def _stands_down(self, game: Game) -> bool:
        if not self._is_moot(game):
            return False
        text = f"The revolt in {self.name} has ended, or is no longer yours to put down."
        game.tell(self.asker, Report("Your troops stand down", text))
        return True

    def _near(self, world: World, force: Force) -> bool:
        camp = world.find(Hex, force.hex)
        return camp is not None and camp.region == self.region

    def _bleed(self, game: Game) -> list[Line]:
        """Forces in the region bear the losses first."""
        forces = sorted(forces_of(game, self.domain), key=lambda f: not self._near(game, f))
        lost = take_losses(game, forces, self.losses, "Lost against rebels")
        return [Line("Troops lost", f"{lost:,}")] if lost else []
