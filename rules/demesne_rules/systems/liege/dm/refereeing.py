"""The DM's hand on a region."""

from enum import StrEnum

from pydantic import Field

from demesne_rules.engine.audience import Actor, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Count, Keyword
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Hex, Region, hexes_in, holder_of, people_in
from demesne_rules.realm.land.places import find_place
from demesne_rules.systems.liege.seasons.plague import markers_on, set_markers
from demesne_rules.systems.liege.unrest.security import insecurity
from demesne_rules.systems.liege.unrest.unrest import countryside, move_unrest
from demesne_rules.systems.liege.views.sheet import region_line


class Security(StrEnum):
    YES = "yes"
    NO = "no"
    BY_THE_RULES = "by the rules"


def _region(world: World, name: str) -> Region:
    place = find_place(world, name)
    return world.get(Region, place.region) if isinstance(place, Hex) else place


class RuleOnRegion(DmOrder, tag="rule-on-region"):
    region: str
    secure: Keyword[Security] | None = None
    unrest: int | None = Field(None, ge=0, le=1000)
    plague: int | None = Field(None, ge=0, le=1000)
    rebels: Count | None = None

    def decree(self, game: Game) -> str:
        region = _region(game, self.region)
        holder, lines = holder_of(game, region), []
        if self.secure is not None:
            if holder is None:
                raise Refusal(f"Nobody holds {region.name}, securely or otherwise.")
            word = None if self.secure is Security.BY_THE_RULES else self.secure is Security.YES
            if word != (land := countryside(game, region)).secure:
                game.put(land.with_(secure=word))
            lines.append(Line("Held securely", self.secure))
        if self.unrest is not None:
            points = self.unrest - countryside(game, region).unrest
            lines += move_unrest(game, region, points, "the DM's ruling")
        if self.plague is not None:
            lines.append(moved("plague markers", markers_on(game, region), self.plague))
            set_markers(game, region, self.plague)
        if self.rebels is not None:
            if self.rebels > (people := people_in(hexes_in(game, region))):
                raise Refusal(f"Only {people:,} people live in {region.name}. Give fewer rebels.")
            lines.append(moved("rebels", region.rebels, self.rebels))
            game.put(region.with_(rebels=self.rebels))
        if holder is not None:
            game.tell(court(holder), Report(f"The DM rules on {region.name}", lines=lines))
        changes = "; ".join(f"{line.label}: {line.value}" for line in lines)
        return f"The DM ruled on {region.name}. {changes}."


def region_report(world: World, actor: Actor, name: str) -> Report:
    actor.must_be_dm()
    world.require("liege")
    region = _region(world, name)
    lines = [region_line(world, region), Line("Rebels", f"{region.rebels:,}")]
    if holder := holder_of(world, region):
        cause = insecurity(world, region, holder)
        lines.append(Line("Held securely", "no" if cause else "yes", cause))
    return Report(f"The countryside of {region.name}", lines=lines)
