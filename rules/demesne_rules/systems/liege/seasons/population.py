"""Fall's reckoning: births and deaths, the unrest that follows, and the roll for revolt."""

from dataclasses import dataclass, field
from fractions import Fraction

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.matters import ask_dm
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import odds
from demesne_rules.realm.desk.approvals import is_automatic, note_published
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Region, hexes_in, holder_of, move_people, people_in
from demesne_rules.systems.liege.news import abridged, digests, say, sum_up
from demesne_rules.systems.liege.regions import inhabited_regions, is_hidden, landholders
from demesne_rules.systems.liege.seasons.plague import Plague, deadliness, markers_on, set_markers
from demesne_rules.systems.liege.seasons.regional_events import Result
from demesne_rules.systems.liege.seasons.weather import Weather
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import LiegeTables, PopulationRow
from demesne_rules.systems.liege.unrest.revolts import (
    CALM,
    Rising,
    announce_revolts,
    end_revolt,
    revolt_chance,
    roll_revolt,
)
from demesne_rules.systems.liege.unrest.unrest import Countryside, Year, countryside, move_unrest


@dataclass
class _Reckoning:
    """One region's fall, as each domain in it may read it: no court counts another's people."""

    game: Game
    region: Region
    lines: dict[DomainId, list[Line]] = field(default_factory=dict)

    def tell_all(self, line: Line) -> None:
        for lines in self.lines.values():
            lines.append(line)

    def tell_holder(self, lines: list[Line]) -> None:
        if holder := holder_of(self.game, self.region):
            self.lines[holder] += lines

    def follow(self, row: PopulationRow, dice: str = "") -> None:
        change = f"{signed(row.percent)}%" * bool(row.percent)
        self.move_by(row.percent, row.name, "people", change, dice)

    def move_by(self, percent: int, why: str, label: str, working: str, dice: str = "") -> None:
        game, region = self.game, self.region
        before = {domain: people_in(hexes_in(game, region, domain)) for domain in self.lines}
        hexes = hexes_in(game, region)
        if change := int(Fraction(people_in(hexes) * percent, 100)):
            move_people(game, hexes, change, f"{why} in {region.name}", working + dice)
        for domain, lines in self.lines.items():
            after = people_in(hexes_in(game, region, domain))
            lines.append(moved(label, before[domain], after, working))


def reckon_the_year(game: Game) -> None:
    courts = digests()
    stricken = [game.get(Region, plague.region) for plague in game.all(Plague)]
    mourning = {domain for region in stricken for domain in landholders(game, region)}
    risings: dict[DomainId | None, list[Result]] = {}
    automatic = is_automatic(game, Rising())
    risen = []
    ended = [r for r in game.all(Region) if r.rebels and not people_in(hexes_in(game, r))]
    for region in inhabited_regions(game):
        first_roll = len(game.trail.rolls)
        reckoning = _Reckoning(game, region, {domain: [] for domain in landholders(game, region)})
        row = _population(reckoning)
        markers = _plague(reckoning)
        shared_rolls = game.trail.rolls[first_roll:]
        reckoning.tell_holder(_settle_unrest(game, region, row, markers))
        holders_rolls = game.trail.rolls[first_roll:]
        result, revolt = roll_revolt(game, region)
        ends = bool(region.rebels) and result.value == CALM
        if automatic or ends:
            holders_rolls += result.rolls
        elif result.rolls:
            # The same whichever way the die fell, or good news would give away the bad.
            revolt = [Line("Revolt", "possible", "you will hear if the people rise")]
        reckoning.tell_holder(revolt)
        if ends:
            ended.append(region)
        if result.value != CALM:
            risings.setdefault(holder_of(game, region), []).append(result)
            if automatic:
                risen.append(game.put(region.with_(rebels=int(result.value))))
        for domain, lines in reckoning.lines.items():
            holds = domain == holder_of(game, region)
            courts[domain].rows.append(row)
            courts[domain].sections.append(Section(region.name, lines))
            courts[domain].rolls += holders_rolls if holds else shared_rolls
    for region in stricken:
        if not people_in(hexes_in(game, region)):
            set_markers(game, region, 0)
    forget_the_year(game)

    _announce(game, stricken)
    for region in ended:
        end_revolt(game, region)
    announce_revolts(game, risen)
    for results in risings.values():
        renews = tuple(each.region for each in results if game.get(Region, each.region).rebels)
        rising = Rising(due=True, renews=renews).having(game, results)
        if automatic:
            note_published(game, rising)
        else:
            ask_dm(game, rising)
    for domain, digest in courts.items():
        text, tone = sum_up(game, digest.rows, "mixed_census")
        if domain in mourning:
            text, tone = say(game, "plague_census"), "bad"
        if any(holder_of(game, region) == domain for region in risen):
            text, tone = f"{text} {say(game, 'rising')}", "bad"
        title = f"Fall's population in {name_of(game, domain)}"
        game.tell(court(domain), Report(title, text, (), digest.sections, digest.rolls, tone))


def forget_the_year(game: Game) -> None:
    game.put(Weather())
    for land in game.all(Countryside):
        game.put(land.with_(year=Year()))


def roll_population(game: Game, region: Region) -> tuple[PopulationRow, Roll]:
    tables, year = game.tables(LiegeTables), countryside(game, region).year
    dice = tables.harvest[year.harvest].next
    return game.roll_on(tables.population, region.id, dice=dice, modifier=-year.penalty(game))


def change_population(game: Game, region: Region, row: PopulationRow) -> dict[DomainId, list[Line]]:
    """One row's effect on people and unrest alone, as each domain there may read it."""
    reckoning = _Reckoning(game, region, {domain: [] for domain in landholders(game, region)})
    reckoning.tell_all(Line("Population", row.name))
    reckoning.follow(row)
    if row.percent < 0 or (row.percent and countryside(game, region).unrest):
        reckoning.tell_holder(move_unrest(game, region, -row.percent, row.name.lower()))
    return reckoning.lines


def _population(reckoning: _Reckoning) -> PopulationRow:
    game, region = reckoning.game, reckoning.region
    tables = game.tables(LiegeTables)
    land = countryside(game, region)
    harvest, drag = tables.harvest[land.year.harvest], land.year.drag(game)
    row, roll = roll_population(game, region)
    working = f"{harvest.name.lower()}: rolled {roll.total}"
    borne = drag and f", {drag}"
    for domain, lines in reckoning.lines.items():
        lines.append(Line("Population", row.name, working + borne * (domain == land.holder)))
    # Every landholder's ledger gets this, so it leaves out the burdens that only the holder knows.
    reckoning.follow(row, f"; {working} on {harvest.next}")
    return row


def _plague(reckoning: _Reckoning) -> int:
    """Returns the markers that were on the region."""
    game, region = reckoning.game, reckoning.region
    if not (markers := markers_on(game, region)):
        return 0
    percent = deadliness(game, markers)
    working = f"−{percent}% for {counted(markers, 'marker')}"
    reckoning.move_by(-percent, "Plague", "after the plague", working)
    roll = game.roll(game.tables(LiegeTables).sickness.abates, "liege.abatement", region.id)
    set_markers(game, region, markers - roll.total)
    left = markers_on(game, region)
    fate = "it lingers" if left else "it has abated"
    reckoning.tell_all(moved("plague markers", markers, left, f"rolled {roll.total}: {fate}"))
    return markers


def _causes(world: World, land: Countryside, row: PopulationRow, markers: int) -> dict[str, int]:
    """What moves unrest in fall. They are summed before the floor of 0 applies."""
    settings = world.one(LiegeSettings)
    causes = {
        row.name.lower(): -row.percent,
        "plague": deadliness(world, markers) * settings.plague_unrest,
    }
    if land.year.quiet and land.unrest and sum(causes.values()) <= 0:
        causes["a quiet year"] = -settings.unrest_decay
    return {cause: points for cause, points in causes.items() if points}


def _settle_unrest(game: Game, region: Region, row: PopulationRow, markers: int) -> list[Line]:
    land = countryside(game, region)
    causes = _causes(game, land, row, markers)
    if (not land.unrest and all(points < 0 for points in causes.values())) or not causes:
        return []
    why = ", ".join(f"{cause} {signed(points)}" for cause, points in causes.items())
    return move_unrest(game, region, sum(causes.values()), why)


def revolt_odds(world: World, region: Region) -> Fraction:
    """The exact chance of a revolt this fall, if nothing more befalls the region after harvest."""
    tables = world.tables(LiegeTables)
    land, markers = countryside(world, region), markers_on(world, region)
    dice = tables.harvest[land.year.harvest].next
    total = Fraction()
    for row, chance in odds(tables.population, dice, -land.year.penalty(world)):
        unrest = land.unrest + sum(_causes(world, land, row, markers).values())
        total += chance * revolt_chance(unrest)
    return total


def _announce(game: Game, stricken: list[Region]) -> None:
    left = ((r.name, markers_on(game, r)) for r in stricken if not is_hidden(game, r))
    lines = [
        Line(name, f"{counted(n, 'marker')} left" if n else "it has abated") for name, n in left
    ]
    plague = Section("The plague", abridged(lines))
    game.tell(EVERYONE, Report("Fall: planting season", say(game, "fall"), sections=[plague]))
