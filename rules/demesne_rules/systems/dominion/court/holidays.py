"""Holidays: the ruler's own, and those that the church and the King expect."""

from collections.abc import Sequence
from typing import Literal

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.calendar import MONTH, SEASON, YEAR, year_of
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Name, counted, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import shortfall
from demesne_rules.realm.domains.domains import Domain, lieges_of, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import families_of
from demesne_rules.realm.money.treasury import can_afford_in_kind, spend
from demesne_rules.systems.dominion.confidence.checks import check_now
from demesne_rules.systems.dominion.confidence.score import Confidence, adjust
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables, Title
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship, rank_of

OBSERVE = Option("observe", "Observe it")
SKIP = Option("skip", "Skip it")

Patron = Literal["church", "King"]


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
        lines = [
            Line("Cost", gp(families * rate), working),
            *(change.line() for change in paid),
            self._cheer(game, domain),
        ]
        news = f"Work stops in {domain.name}, and the tables are carried out for {self.name}."
        if kings:
            lines.append(self._bind_vassals(game, domain))
            news += " It is this year's King's holiday, which every vassal is expected to keep."
        game.tell(court(domain.id), Report(self.name, news, lines, tone="good"))
        game.tell(EVERYONE, Report(f"A holiday in {domain.name}", news, tone="good"))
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

    def _bind_vassals(self, game: Game, king: Domain) -> Line:
        _note_the_kings(game, king.id)
        vassals = [each.id for each in game.all(Domain) if king.id in lieges_of(game, each.id)]
        bound = [vassal for vassal in vassals if _bind(game, vassal)]
        return Line("Also binds", counted(len(bound), "vassal"), "each at their own cost")

    def _cheer(self, game: Game, domain: Domain) -> Line:
        confidence = game.get(Confidence, domain.id)
        season = game.week // SEASON
        if confidence.holiday_season == season:
            score = confidence.score
            return moved("confidence", score, score, "only a season's first holiday raises it")
        game.put(confidence.with_(holiday_season=season))
        points = game.one(DominionSettings).holiday
        change = adjust(game, domain.id, points, f"Holiday: {self.name}")
        return change.line(f"{signed(points)} for the season's first holiday")


class ExpectedHoliday(Decision, tag="dominion.expected-holiday"):
    custom = Custom(
        "holidays",
        "keep them if you can pay",
        (Stance("keep", OBSERVE.id), Stance("skip", SKIP.id)),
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

    def present(self, world: World) -> Report:
        skipped = signed(world.one(DominionSettings).holiday_skipped)
        lines = [
            Line("Cost", gp(self.cost), f"{self.working}, services first"),
            Line("If skipped", f"{skipped} confidence, and a check"),
        ]
        text = f"The {self.patron} has proclaimed a day of feasting, and your people expect it."
        return Report(f"{self.name} in {name_of(world, self.domain)}", text, lines)

    def options(self, world: World) -> Sequence[Option]:
        return OBSERVE, SKIP

    def default(self, world: World) -> Option:
        return OBSERVE if can_afford_in_kind(world, self.domain, self.cost) else SKIP

    def hindrance(self, world: World, option: str) -> str:
        if option != OBSERVE.id:
            return ""
        return shortfall(world, self.domain, self.cost, in_kind=True)

    def resolve(self, game: Game, option: str, words: str) -> None:
        title = self.present(game).title
        if option == OBSERVE.id:
            paid = spend(game, self.domain, self.cost, self.name, self.working, in_kind=True)
            lines = [change.line() for change in paid]
            text = f"It is duly kept, at a cost of {gp(self.cost)}."
            game.tell(court(self.domain), Report(title, text, lines, tone="good"))
            return
        points = game.one(DominionSettings).holiday_skipped
        line = adjust(game, self.domain, points, f"{self.name} skipped").line()
        text = "The day passes like any other, and nobody forgets it."
        game.tell(court(self.domain), Report(title, text, [line], tone="bad"))
        check_now(game, self.domain, "a holiday was skipped")


def proclaim_holidays(game: Game) -> None:
    settings, tables = game.one(DominionSettings), game.tables(DominionTables)
    month = game.week % YEAR // MONTH + 1
    for domain in game.all(Domain):
        if month in (settings.first_church_month, settings.second_church_month):
            _expect(game, domain.id, "church", tables.church_holiday)
        if month == settings.kings_month and _in_a_kingdom(game, domain.id):
            _bind(game, domain.id)


def _expect(game: Game, domain: DomainId, patron: Patron, rate: int) -> None:
    if families := families_of(game, domain):
        ask_ruler(game, ExpectedHoliday(domain=domain, patron=patron, families=families, rate=rate))


def _bind(game: Game, domain: DomainId) -> bool:
    """A domain has one King's holiday a year, however many crowns are above it."""
    if _had_the_kings(game, domain):
        return False
    _note_the_kings(game, domain)
    _expect(game, domain, "King", game.tables(DominionTables).kings_holiday)
    return True


def _had_the_kings(world: World, domain: DomainId) -> bool:
    return world.get(Government, domain).kings_holiday == year_of(world.week)


def _note_the_kings(game: Game, domain: DomainId) -> None:
    game.put(game.get(Government, domain).with_(kings_holiday=year_of(game.week)))


def _is_crowned(world: World, domain: DomainId) -> bool:
    return world.get(Lordship, domain).title.rank >= Title.KING.rank


def _in_a_kingdom(world: World, domain: DomainId) -> bool:
    return any(_is_crowned(world, each) for each in (domain, *lieges_of(world, domain)))
