"""Holidays."""

from demesne_rules.core.audience import EVERYONE, court
from demesne_rules.core.calendar import SEASON
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Game
from demesne_rules.core.land import families_of
from demesne_rules.core.ledger import moved
from demesne_rules.core.money import gp
from demesne_rules.core.orders import RulerOrder
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.text import Name, signed
from demesne_rules.core.treasury import spend
from demesne_rules.dominion.confidence import Confidence, adjust
from demesne_rules.dominion.settings import DominionSettings
from demesne_rules.dominion.tables import DominionTables
from demesne_rules.dominion.titles import Lordship


class DeclareHoliday(RulerOrder, tag="declare-holiday"):
    name: Name

    def rule(self, game: Game, domain: Domain) -> str:
        families = families_of(game, domain.id)
        if not families:
            raise Refusal(f"No family lives in {domain.name} to keep a holiday.")
        title = game.get(Lordship, domain.id).title
        rate = game.tables(DominionTables).titles[title].holiday
        paid = spend(game, domain.id, families * rate, self.name, in_kind=True)
        lines = [
            Line(
                "Cost",
                gp(families * rate),
                f"{families:,} families × {gp(rate)}, the {title}'s rate",
            ),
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
