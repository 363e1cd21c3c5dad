"""Holidays: the ruler's own, and those that the church and the King expect."""

from collections.abc import Sequence
from typing import Literal

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.calendar import MONTH, SEASON, year_of
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Name
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import default_of, shortfall
from demesne_rules.realm.domains.domains import Domain, lieges_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import families_of
from demesne_rules.realm.money.treasury import Treasury, can_afford_in_kind, spend
from demesne_rules.realm.signals import Hosted
from demesne_rules.systems.dominion.confidence.checks import check_now
from demesne_rules.systems.dominion.confidence.score import Confidence, adjust
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables, Title
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship, rank_of

OBSERVE = Option("observe", "Observe it")
SKIP = Option("skip", "Skip it")

Patron = Literal["church", "King"]


class HolidayDeclared(DomainFact):
    """For everyone."""

    name: str
    kings: bool


class HolidayHeld(DomainFact):
    """For its own court."""

    declared: HolidayDeclared
    cost: int
    working: str
    points: int | None
    """Of confidence, before limits. None if the season has had the one holiday that counts."""
    vassals_bound: int


class SecondHolidayAsked(Fact):
    held: HolidayHeld


class HolidayObserved(DomainFact):
    name: str
    cost: int


class HolidaySkipped(DomainFact):
    name: str


class DeclareHoliday(RulerOrder, tag="declare-holiday"):
    name: Name
    kings: bool | None = None
    """Whether it is the King's holiday. Unless he says, it is if the year has had none."""

    def rule(self, game: Game, domain: Domain) -> str:
        families = families_of(game, domain.id)
        if not families:
            raise Refusal(f"No family lives in {domain.name} to keep a holiday.")
        kings = self._is_the_kings(game, domain)
        rate = (
            game.tables(DominionTables).kings_holiday if kings else rank_of(game, domain.id).holiday
        )
        working = (
            f"{families:,} families × {gp(rate)}, the {game.get(Lordship, domain.id).title}'s rate"
        )
        paid = spend(game, domain.id, families * rate, self.name, working, in_kind=True)
        points = self._points(game, domain)
        changes = [*paid, adjust(game, domain.id, points or 0, f"Holiday: {self.name}")]
        declared = HolidayDeclared(domain.id, self.name, kings)
        bound = self._bind_vassals(game, domain) if kings else 0
        held = HolidayHeld(
            domain.id, declared, families * rate, working, points, bound, changes=changes
        )
        if points is None:
            game.confirm(SecondHolidayAsked(held))
        game.tell(court(domain.id), held)
        game.tell(EVERYONE, declared)
        game.signal(Hosted(domain.id, "festival"))
        return f"{domain.name} declared the holiday {self.name}."

    def _is_the_kings(self, world: World, domain: Domain) -> bool:
        crowned, had = _is_crowned(world, domain.id), _had_the_kings(world, domain.id)
        if self.kings and not crowned:
            raise Refusal("Only a King or an Emperor can declare the King's holiday.")
        if self.kings and had:
            raise Refusal(
                f"{domain.name} has had this year's King's holiday. "
                "Leave out kings to declare one for your own land."
            )
        return crowned and not had and self.kings is not False

    def _bind_vassals(self, game: Game, king: Domain) -> int:
        _note_the_kings(game, king.id)
        vassals = [each.id for each in game.all(Domain) if king.id in lieges_of(game, each.id)]
        return len([vassal for vassal in vassals if _bind(game, vassal)])

    def _points(self, game: Game, domain: Domain) -> int | None:
        confidence, season = game.get(Confidence, domain.id), game.week // SEASON
        if confidence.holiday_season == season:
            return None
        game.put(confidence.with_(holiday_season=season))
        return game.one(DominionSettings).holiday


class ExpectedHoliday(Decision, tag="dominion.expected-holiday"):
    custom = Custom(
        "holidays",
        "keep them if you can pay",
        (
            Stance("keep", OBSERVE.id, "Pay for each feast"),
            Stance("skip", SKIP.id, "Save the coin, and disappoint your people"),
        ),
    )

    patron: Patron
    families: int
    rate: int

    @property
    def name(self) -> str:
        return f"The {self.patron}'s holiday"

    @property
    def cost(self) -> int:
        return self.families * self.rate

    @property
    def working(self) -> str:
        return f"{self.families:,} families × {gp(self.rate)}"

    def options(self, world: World) -> Sequence[Option]:
        return OBSERVE, SKIP

    def default(self, world: World) -> Option:
        return OBSERVE if can_afford_in_kind(world, self.domain, self.cost) else SKIP

    def hindrance(self, world: World, option: str) -> str:
        if option != OBSERVE.id:
            return ""
        return shortfall(world, self.domain, self.cost, in_kind=True)

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == OBSERVE.id:
            paid = spend(game, self.domain, self.cost, self.name, self.working, in_kind=True)
            observed = HolidayObserved(self.domain, self.name, self.cost, changes=paid)
            game.tell(court(self.domain), observed)
            return
        points = game.one(DominionSettings).holiday_skipped
        change = adjust(game, self.domain, points, f"{self.name} skipped")
        game.tell(court(self.domain), HolidaySkipped(self.domain, self.name, changes=[change]))
        check_now(game, self.domain, "a holiday was skipped")


def proclaim_holidays(game: Game) -> None:
    settings, tables = game.one(DominionSettings), game.tables(DominionTables)
    month = game.calendar.week_of_year(game.week) // MONTH + 1
    for domain in game.all(Domain):
        if month in (settings.first_church_month, settings.second_church_month):
            _expect(game, domain.id, "church", tables.church_holiday)
        if month == settings.kings_month and _in_a_kingdom(game, domain.id):
            _bind(game, domain.id)


def _expect(game: Game, domain: DomainId, patron: Patron, rate: int) -> None:
    if not (families := families_of(game, domain)):
        return
    holiday = ExpectedHoliday(domain=domain, patron=patron, families=families, rate=rate)
    expiring = game.get(Treasury, domain).services
    is_free = game.one(DominionSettings).services_expire and holiday.cost <= expiring
    if is_free and default_of(game, holiday) == OBSERVE:
        holiday.resolve(game, OBSERVE.id, "")
        game.log(domain, f"{holiday.name} was kept, out of the month's services.")
    else:
        ask_ruler(game, holiday)


def _bind(game: Game, domain: DomainId) -> bool:
    """A domain has one King's holiday a year, however many crowns are above it."""
    if _had_the_kings(game, domain):
        return False
    _note_the_kings(game, domain)
    _expect(game, domain, "King", game.tables(DominionTables).kings_holiday)
    return True


def _this_year(world: World) -> int:
    """It turns at the calendar's new year, and stays the same if the years are renumbered."""
    return year_of(world.week - world.calendar.week_of_year(world.week))


def _had_the_kings(world: World, domain: DomainId) -> bool:
    return world.get(Government, domain).kings_holiday == _this_year(world)


def _note_the_kings(game: Game, domain: DomainId) -> None:
    game.put(game.get(Government, domain).with_(kings_holiday=_this_year(game)))


def _is_crowned(world: World, domain: DomainId) -> bool:
    return world.get(Lordship, domain).title.rank >= Title.KING.rank


def _in_a_kingdom(world: World, domain: DomainId) -> bool:
    return any(_is_crowned(world, each) for each in (domain, *lieges_of(world, domain)))
