"""What rulers without a player would do this season. The DM is told, and nothing is done."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DM
from demesne_rules.engine.calendar import Season, season_of
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import listed
from demesne_rules.realm.diplomacy.relations import spared_by
from demesne_rules.realm.domains.domains import Domain, name_of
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


def suggest_habits(game: Game) -> None:
    if not game.one(LiegeSettings).npc_suggestions:
        return
    season = season_of(game.week)
    landed = [domain for domain in game.all(Domain) if hexes_of(game, domain.id)]
    homes = {domain: home_of(game, domain.id).place for domain in landed}
    habit = {
        Season.WINTER: _winter,
        Season.SPRING: _spring,
        Season.SUMMER: _summer,
        Season.FALL: _fall,
    }[season]
    sections = []
    for domain in (each for each in landed if not each.players):
        others = (other for other in landed if other is not domain)
        near = sorted(others, key=lambda other: homes[domain].steps_to(homes[other]))
        spared = spared_by(game, domain.id)
        strangers = [other for other in near[:_NEAREST] if other.id not in spared]
        sections.append(Section(domain.name, list(habit(game, domain, strangers))))
    if any(section.lines for section in sections):
        text = "Only suggestions. To act on one, give the command with that domain's name."
        game.tell(
            DM, Report(f"What rulers without a player might do this {season}", text, (), sections)
        )


def _winter(game: Game, domain: Domain, strangers: list[Domain]) -> Iterator[Line]:
    if strangers:
        partner = game.pick(strangers, "liege.habit", domain.id)
        kind = game.pick(list(PactKind), "liege.habit", domain.id)
        yield Line(f"Sound out {partner.name}", kind, "/pact propose")
    for region in stricken_regions(game, domain.id):
        plague = game.get(Plague, region.id)
        if plague.fresh and not plague.quarantined:
            yield Line(f"Shut the plague into {region.name}", working="/quarantine")
    regions = regions_held(game, domain.id)
    if any(weather_in(game, region).tone == "bad" for region in regions):
        yield Line("Spare the villages any forage or levy, with a lean harvest ahead")
    elif regions and strangers:
        yield Line("Call up troops for the spring", working="/recruit")


def _spring(game: Game, domain: Domain, strangers: list[Domain]) -> Iterator[Line]:
    for pact in pacts_of(game, domain.id):
        if pact.visiting:
            other = name_of(game, pact.partner_of(domain.id))
            host = pact.partner == domain.id
            yield Line(
                f"Feast the retinue of {other}" if host else f"Give {other} no cause to doubt"
            )
    if strangers and forces_of(game, domain.id):
        harvests = game.tables(LiegeTables).harvest
        years = (countryside(game, region).year for region in regions_held(game, domain.id))
        hungry = any(harvests[year.harvest].tone == "bad" for year in years)
        rival = game.pick(strangers, "liege.habit", domain.id)
        aim = "Make up a bad harvest from the barns of" if hungry else "If at odds, raid"
        how = f"/force move to:{home_of(game, rival.id).id}, then /forage or /torch"
        yield Line(f"{aim} {rival.name}", working=how)


def _summer(game: Game, domain: Domain, _: list[Domain]) -> Iterator[Line]:
    if away := [force.name for force in forces_of(game, domain.id) if not at_home(game, force)]:
        yield Line(f"Bring {listed(away)} home before fall", working="/force move")
    for region in regions_held(game, domain.id):
        if unrest := countryside(game, region).unrest:
            yield Line(f"Keep troops near {region.name}", working=f"unrest {unrest}")
    for pact in pacts_of(game, domain.id):
        if pact.sealed == game.week:
            other = name_of(game, pact.partner_of(domain.id))
            yield Line(f"Celebrate the {pact.kind} with {other}")


def _fall(game: Game, domain: Domain, _: list[Domain]) -> Iterator[Line]:
    for region in regions_in_revolt(game, domain.id):
        yield Line(f"Put down the revolt in {region.name}", working="/suppress")
    for force in forces_of(game, domain.id):
        if at_home(game, force) and any(unit.levy for unit in force.units):
            yield Line(f"Send the levies of {force.name} to the planting", working="/force disband")
