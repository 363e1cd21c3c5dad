"""What the rulebook leaves to the DM's judgement."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import DM, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, Name, named, namesake
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import (
    FAMILY,
    Hex,
    Location,
    Region,
    Resource,
    Terrain,
    hexes_in,
    move_people,
    people_in,
)
from demesne_rules.realm.land.locations import suggested_location
from demesne_rules.realm.land.places import find_place
from demesne_rules.systems.dominion.confidence.bands import (
    Clan,
    militia_of,
)
from demesne_rules.systems.dominion.confidence.checks import check_now
from demesne_rules.systems.dominion.confidence.militia import set_militia
from demesne_rules.systems.dominion.confidence.score import adjust, band_of
from demesne_rules.systems.dominion.founding import roll_resources
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE, DominionTables


class ConfidenceJudged(DomainFact):
    reason: str
    points: int


class SurveyAsked(Fact):
    region: Region
    location: Location
    suggestion: Location
    grounds: str


class RegionSurveyed(Fact):
    asked: SurveyAsked
    families: int
    resources: Sequence[Resource]


class JudgeConfidence(DmOrder, tag="judge-confidence"):
    domain: str
    reason: Name
    points: int = Field(0, ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)
    past_caps: bool = False
    check: bool = False

    def is_news(self) -> bool:
        return self.check

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        cap = game.tables(DominionTables).item_cap
        if not (self.points or self.check):
            raise Refusal("Give some points, or ask for a check.")
        if abs(self.points) > cap and not self.past_caps:
            raise Refusal(f"An item is worth at most {cap} points. Set past_caps to go further.")
        done = []
        if self.points:
            change = adjust(game, domain.id, self.points, self.reason, capped=not self.past_caps)
            judged = ConfidenceJudged(domain.id, self.reason, self.points, changes=[change])
            game.tell(court(domain.id), judged)
            course = f"{change.before} →" if change.amount else "stays at"
            done.append(f"confidence {course} {change.after}")
        if self.check:
            check_now(game, domain.id, self.reason)
            done.append(f"checked, and in band {band_of(game, domain.id)}")
        return f"{domain.name}: {'; '.join(done)}."


class SetMilitia(DmOrder, tag="set-militia"):
    domain: str
    afield: bool

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        if not militia_of(game, domain.id):
            raise Refusal(f"{domain.name} has no militia: it is {band_of(game, domain.id).name}.")
        if not (band := band_of(game, domain.id)).income:
            raise Refusal(f"The militia stays in the field while {domain.name} is {band.name}.")
        set_militia(game, domain.id, afield=self.afield)
        return f"The militia of {domain.name} {'takes' if self.afield else 'leaves'} the field."


class SetClan(DmOrder, tag="set-clan"):
    domain: str
    name: Name
    gone: bool = False

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        if self.gone:
            clan = named(game.where(Clan, "domain", domain.id), self.name, "clan there")
            game.remove(clan)
            return f"{clan.name} no longer live near {domain.name}."
        clan = Clan(
            domain=domain.id, name=self.name, aids_rebels=band_of(game, domain.id).clans_aid >= 100
        )
        if namesake(game.where(Clan, "domain", domain.id), self.name):
            raise Refusal(f"{self.name} already live near {domain.name}.")
        game.put(clan)
        return f"{self.name} now live in or beside {domain.name}."


class Survey(DmOrder, tag="survey"):
    """Set a region's location type, and roll the people and resources that it still lacks."""

    hex: str
    location: Keyword[Location] | None = None

    def decree(self, game: Game) -> str:
        place = find_place(game, self.hex, "There is no hex {} on the map.".format)
        region = game.get(Region, place.region) if isinstance(place, Hex) else place
        suggestion, why = suggested_location(game, region)
        location = self.location or suggestion
        asked = SurveyAsked(region, location, suggestion, why)
        game.confirm(asked)
        region = game.put(region.with_(location=location))
        dry = [each for each in hexes_in(game, region) if each.terrain is not Terrain.WATER]
        rolls = []
        if dry and not people_in(hexes_in(game, region)):
            dice = game.tables(Country).starting_families[location]
            rolls.append(game.roll(dice, "dominion.families", region.id))
            why = f"The census of {region.name}"
            move_people(game, dry, rolls[0].total * FAMILY, why, str(rolls[0]))
        if not region.resources:
            rolls += roll_resources(game, region)
        families = people_in(hexes_in(game, region)) // FAMILY
        resources = game.get(Region, region.id).resources
        game.tell(DM, RegionSurveyed(asked, families, resources, place=region.seat, rolls=rolls))
        return f"{region.name} was surveyed. The result is on the desk."
