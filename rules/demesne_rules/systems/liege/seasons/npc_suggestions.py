"""What rulers without a player would do this season. The DM is told, and nothing is done."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from demesne_rules.engine.audience import DM, DomainId
from demesne_rules.engine.calendar import Season, season_of
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.realm.diplomacy.relations import spared_by
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import hexes_of, home_of
from demesne_rules.realm.military.forces import at_home, forces_of
from demesne_rules.systems.liege.pacts.pacts import PactKind, pacts_of
from demesne_rules.systems.liege.regions import regions_held
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.seasons.quarantine import stricken_regions
from demesne_rules.systems.liege.seasons.weather import weather_in
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.suppression import regions_in_revolt
from demesne_rules.systems.liege.unrest.unrest import countryside

_NEAREST = 3


class Idea(Enum):
    PROPOSE = auto()
    QUARANTINE = auto()
    SPARE = auto()
    RECRUIT = auto()
    FEAST = auto()
    BEHAVE = auto()
    SEIZE_FOOD = auto()
    RAID = auto()
    RETURN = auto()
    GUARD = auto()
    CELEBRATE = auto()
    SUPPRESS = auto()
    DISBAND = auto()


class Suggestion(NamedTuple):
    idea: Idea
    names: Sequence[str] = ()
    """Of the domain, region or forces that it concerns."""
    pact: PactKind | None = None
    hex: HexId | None = None
    unrest: int = 0


class MovesSuggested(Fact):
    suggestions: Mapping[DomainId, Sequence[Suggestion]]


def suggest_moves(game: Game) -> None:
    if not game.one(LiegeSettings).npc_suggestions:
        return
    landed = [domain for domain in game.all(Domain) if hexes_of(game, domain.id)]
    homes = {domain: home_of(game, domain.id).place for domain in landed}
    suggest = {
        Season.WINTER: _winter,
        Season.SPRING: _spring,
        Season.SUMMER: _summer,
        Season.FALL: _fall,
    }[season_of(game.week)]
    suggestions = {}
    for domain in (each for each in landed if not each.players):
        others = (other for other in landed if other is not domain)
        near = sorted(others, key=lambda other: homes[domain].steps_to(homes[other]))
        spared = spared_by(game, domain.id)
        strangers = [other for other in near[:_NEAREST] if other.id not in spared]
        suggestions[domain.id] = list(suggest(game, domain, strangers))
    if any(suggestions.values()):
        game.tell(DM, MovesSuggested(suggestions))


def _winter(game: Game, domain: Domain, strangers: list[Domain]) -> Iterator[Suggestion]:
    if strangers:
        partner = game.pick(strangers, "liege.habit", domain.id)
        kind = game.pick(list(PactKind), "liege.habit", domain.id)
        yield Suggestion(Idea.PROPOSE, [partner.name], kind)
    for region in stricken_regions(game, domain.id):
        plague = game.get(Plague, region.id)
        if plague.fresh and not plague.quarantined:
            yield Suggestion(Idea.QUARANTINE, [region.name])
    regions = regions_held(game, domain.id)
    if any(weather_in(game, region).tone == "bad" for region in regions):
        yield Suggestion(Idea.SPARE)
    elif regions and strangers:
        yield Suggestion(Idea.RECRUIT)


def _spring(game: Game, domain: Domain, strangers: list[Domain]) -> Iterator[Suggestion]:
    for pact in pacts_of(game, domain.id):
        if pact.visiting:
            other = name_of(game, pact.partner_of(domain.id))
            yield Suggestion(Idea.FEAST if pact.partner == domain.id else Idea.BEHAVE, [other])
    if strangers and forces_of(game, domain.id):
        harvests = game.tables(LiegeTables).harvest
        years = (countryside(game, region).year for region in regions_held(game, domain.id))
        hungry = any(harvests[year.harvest].tone == "bad" for year in years)
        rival = game.pick(strangers, "liege.habit", domain.id)
        idea = Idea.SEIZE_FOOD if hungry else Idea.RAID
        yield Suggestion(idea, [rival.name], hex=home_of(game, rival.id).id)


def _summer(game: Game, domain: Domain, _: list[Domain]) -> Iterator[Suggestion]:
    if away := [force.name for force in forces_of(game, domain.id) if not at_home(game, force)]:
        yield Suggestion(Idea.RETURN, away)
    for region in regions_held(game, domain.id):
        if unrest := countryside(game, region).unrest:
            yield Suggestion(Idea.GUARD, [region.name], unrest=unrest)
    for pact in pacts_of(game, domain.id):
        if pact.sealed == game.week:
            other = name_of(game, pact.partner_of(domain.id))
            yield Suggestion(Idea.CELEBRATE, [other], pact.kind)


def _fall(game: Game, domain: Domain, _: list[Domain]) -> Iterator[Suggestion]:
    for region in regions_in_revolt(game, domain.id):
        yield Suggestion(Idea.SUPPRESS, [region.name])
    for force in forces_of(game, domain.id):
        if at_home(game, force) and any(unit.levy for unit in force.units):
            yield Suggestion(Idea.DISBAND, [force.name])
