"""Holidays: the ruler's own, and those that the church and the King expect."""

from collections.abc import Sequence
from typing import Literal

from demesne_rules.core.audience import EVERYONE, DomainId, court
from demesne_rules.core.calendar import MONTH, SEASON, YEAR
from demesne_rules.core.desk.standing import shortfall
from demesne_rules.core.domains import Domain, lieges_of, name_of
from demesne_rules.core.game import Game
from demesne_rules.core.land import families_of
from demesne_rules.core.ledger import moved
from demesne_rules.core.matters import Custom, Decision, Option, Stance, ask_ruler
from demesne_rules.core.money import gp
from demesne_rules.core.orders import RulerOrder
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.text import Name, signed
from demesne_rules.core.treasury import can_afford_in_kind, spend
from demesne_rules.core.world import World
from demesne_rules.dominion.checks import check_now
from demesne_rules.dominion.confidence import Confidence, adjust
from demesne_rules.dominion.lordship import Lordship, rank_of
from demesne_rules.dominion.settings import DominionSettings
from demesne_rules.dominion.tables import DominionTables, Title

OBSERVE = Option("observe", "Observe it")
SKIP = Option("skip", "Skip it")


class DeclareHoliday(RulerOrder, tag="declare-holiday"):
    name: Name

    def rule(self, game: Game, domain: Domain) -> str:
        families = families_of(game, domain.id)
        if not families:
            raise Refusal(f"No family lives in {domain.name} to keep a holiday.")
        rate = rank_of(game, domain.id).holiday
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
        game.tell(court(domain.id), Report(self.name, news, lines, tone="good"))
        game.tell(EVERYONE, Report(f"A holiday in {domain.name}", news, tone="good"))
        return f"{domain.name} declared the holiday {self.name}."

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

    patron: Literal["church", "King"]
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
        return shortfall(world, self.domain, self.cost, in_kind=True) * (option == OBSERVE.id)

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
    church = month in (settings.first_church_month, settings.second_church_month)
    for domain in game.all(Domain):
        kings = month == settings.kings_month and _has_a_king(game, domain.id)
        for patron, rate, due in (
            ("church", tables.church_holiday, church),
            ("King", tables.kings_holiday, kings),
        ):
            if due and (families := families_of(game, domain.id)):
                holiday = ExpectedHoliday(
                    domain=domain.id, patron=patron, families=families, rate=rate
                )
                ask_ruler(game, holiday)


def _has_a_king(world: World, domain: DomainId) -> bool:
    titles = (world.get(Lordship, liege).title for liege in lieges_of(world, domain))
    return any(title.rank >= Title.KING.rank for title in titles)
