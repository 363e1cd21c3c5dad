"""The DM's hand on a region."""

from enum import StrEnum

from pydantic import Field

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change, moved, net_lines
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Keyword
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Hex, Region, hexes_in, holder_of, people_in
from demesne_rules.realm.land.places import find_place
from demesne_rules.systems.liege.seasons.plague import markers_on, set_markers
from demesne_rules.systems.liege.unrest.unrest import countryside, move_unrest, unrest_figure


class Security(StrEnum):
    YES = "yes"
    NO = "no"
    BY_THE_RULES = "by the rules"


class RegionRuledOn(Fact):
    """What the DM left alone is None. The unrest is among the changes."""

    region: str
    secure: Security | None
    plague: tuple[int, int] | None
    rebels: tuple[int, int] | None


def region_meant(world: World, name: str) -> Region:
    place = find_place(world, name)
    return world.get(Region, place.region) if isinstance(place, Hex) else place


class RuleOnRegion(DmOrder, tag="rule-on-region"):
    region: str
    secure: Keyword[Security] | None = None
    unrest: int | None = Field(None, ge=0, le=1000)
    plague: int | None = Field(None, ge=0, le=1000)
    rebels: Count | None = None

    def decree(self, game: Game) -> str:
        region = region_meant(game, self.region)
        holder, said = holder_of(game, region), []
        changes: list[Change] = []
        plague = rebels = None
        if self.secure is not None:
            if holder is None:
                raise Refusal(f"Nobody holds {region.name}, securely or otherwise.")
            word = None if self.secure is Security.BY_THE_RULES else self.secure is Security.YES
            if word != (land := countryside(game, region)).secure:
                game.put(land.with_(secure=word))
            said.append(f"Held securely: {self.secure}")
        if self.unrest is not None:
            unrest = countryside(game, region).unrest
            changes = move_unrest(game, region, self.unrest - unrest, "the DM's ruling")
            said.append(moved(unrest_figure(region), unrest, self.unrest).plain)
            said += (line.plain for line in net_lines(changes[1:]))
        if self.plague is not None:
            plague = markers_on(game, region), self.plague
            said.append(moved("plague markers", *plague).plain)
            set_markers(game, region, self.plague)
        if self.rebels is not None:
            if self.rebels > (people := people_in(hexes_in(game, region))):
                raise Refusal(f"Only {people:,} people live in {region.name}. Give fewer rebels.")
            rebels = region.rebels, self.rebels
            said.append(moved("rebels", *rebels).plain)
            game.put(region.with_(rebels=self.rebels))
        if holder is not None:
            fact = RegionRuledOn(
                region.name, self.secure, plague, rebels, place=region.seat, changes=changes
            )
            game.tell(court(holder), fact)
        return f"The DM ruled on {region.name}. {'; '.join(said)}."
