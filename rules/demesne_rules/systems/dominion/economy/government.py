"""A ruler's standing orders on tax, tithe and the steward, and what the people make of them."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import GP, Money, gold, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Name, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import families_of
from demesne_rules.systems.dominion.confidence.score import adjust
from demesne_rules.systems.dominion.economy.dues import Account, expected_account
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.dominion.economy.wages import steward_wage
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.lordship import Government, address, tax_rate

_SILVER = 10


def tax_items(world: World, rate: int) -> list[int]:
    """Each gp above the normal rate is an item of its own, and a part of one counts in part."""
    settings, normal = world.one(DominionSettings), world.tables(DominionTables).normal_tax
    if rate < normal:
        return [int(settings.no_tax * (normal - rate) / normal)]
    return [int(settings.high_tax * min(GP, rate - at) / GP) for at in range(normal, rate, GP)]


def tax_mood(world: World, rate: int) -> Line:
    points = sum(tax_items(world, rate))
    return Line("Confidence", f"{signed(points)} a month" if points else "not affected")


def check_rate(world: World, rate: int) -> None:
    highest = world.tables(DominionTables).highest_tax
    if rate > highest or rate % _SILVER:
        raise Refusal(f"Tax runs from 0 to {gp(highest)} a family, in steps of 1 sp.")


def needs_steward(world: World, domain: DomainId, account: Account | None = None) -> bool:
    """Until the month's `account` is closed, vassals count as paying what they last did."""
    income = (account or expected_account(world, domain)).all_income
    threshold = world.tables(DominionTables).steward_threshold
    return world.one(DominionSettings).steward and income > threshold


def judge_the_month(game: Game, domain: DomainId, account: Account) -> None:
    """The confidence items for how the month was governed, and the church's answer."""
    settings, month = game.one(DominionSettings), game.get(Assessment, domain)
    if month.families:
        for points in tax_items(game, month.tax_rate):
            adjust(game, domain, points, f"Tax of {gp(month.tax_rate)}")
    if not month.tithe:
        adjust(game, domain, settings.tithe_unpaid, "Tithe unpaid")
    if needs_steward(game, domain, account) and not game.get(Government, domain).steward:
        adjust(game, domain, settings.no_steward, "No steward")
    game.put(game.get(Estate, domain).with_(interdict=not month.tithe))


def government_lines(view: World, domain: DomainId) -> Iterator[Line]:
    government, month = view.get(Government, domain), view.get(Assessment, domain)
    rate = tax_rate(view, domain)
    changing = f"{gp(month.tax_rate)} this month" if rate != month.tax_rate else ""
    yield Line("Tax", f"{gp(rate)} a family", changing)
    barred = "no cleric will serve here" if view.get(Estate, domain).interdict else ""
    yield Line("Tithe", "paid" if government.tithe else "withheld", barred)
    if government.steward:
        yield Line("Steward", government.steward, f"{gp(steward_wage(view, domain))} a month")
    elif needs_steward(view, domain):
        yield Line("Steward", "none", "one is needed: /appoint")


def government_report(view: World, domain: Domain) -> Report:
    view.require("dominion")
    return Report(f"The government of {domain.name}", lines=list(government_lines(view, domain.id)))


class SetTax(RulerOrder, tag="tax"):
    rate: Money

    def rule(self, game: Game, domain: Domain) -> str:
        check_rate(game, self.rate)
        old = tax_rate(game, domain.id)
        if self.rate == old:
            raise Refusal(f"The tax is already {gp(old)} a family.")
        game.put(game.get(Government, domain.id).with_(tax=self.rate))
        families = families_of(game, domain.id)
        lines = [
            Line("Tax", f"{gold(old)} → {gp(self.rate)} a family", "from next month"),
            Line(
                "Yield",
                gp(families * self.rate),
                f"{families:,} families, before confidence and dues",
            ),
            tax_mood(game, self.rate),
        ]
        text = f"{address(game, domain.id)}, the criers proclaim a tax of {gp(self.rate)} a family."
        game.tell(court(domain.id), Report(f"A new tax in {domain.name}", text, lines))
        return f"{domain.name} set its tax at {gp(self.rate)} a family."


class SetTithe(RulerOrder, tag="tithe"):
    pay: bool

    def rule(self, game: Game, domain: Domain) -> str:
        government = game.get(Government, domain.id)
        word = "paid" if self.pay else "withheld"
        if government.tithe == self.pay:
            raise Refusal(f"The tithe is already {word}.")
        game.put(government.with_(tithe=self.pay))
        points = signed(game.one(DominionSettings).tithe_unpaid)
        effect = (
            "The clerics return once a month's tithe has reached them."
            if self.pay
            else f"Each unpaid month is {points} confidence, and no cleric will then serve here."
        )
        text = f"{address(game, domain.id)}, it will be {word} from next month. {effect}"
        game.tell(court(domain.id), Report(f"The tithe of {domain.name}", text))
        return f"{domain.name} ordered its tithe {word}."


class AppointSteward(RulerOrder, tag="appoint-steward"):
    """A steward and a seneschal are one office. Without a name, it is left empty."""

    name: Name | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        government = game.get(Government, domain.id)
        if government.steward == self.name:
            raise Refusal(f"{self.name} is your steward." if self.name else "You have no steward.")
        game.put(government.with_(steward=self.name))
        lines = [Line("Steward", f"{government.steward or 'none'} → {self.name or 'none'}")]
        if self.name:
            lines.append(Line("Wage", f"{gp(steward_wage(game, domain.id))} a month"))
        elif needs_steward(game, domain.id):
            points = signed(game.one(DominionSettings).no_steward)
            lines.append(Line("Confidence", f"{points} a month", "this domain needs a steward"))
        title = f"{'A new' if self.name else 'No'} steward in {domain.name}"
        game.tell(court(domain.id), Report(title, lines=lines))
        return f"{domain.name} made {self.name or 'nobody'} its steward."
