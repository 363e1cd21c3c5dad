"""A ruler's standing orders on tax, tithe and the steward, and what the people make of them."""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import GP, Money, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Name
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import families_of
from demesne_rules.systems.dominion.confidence.score import adjust, band_of
from demesne_rules.systems.dominion.economy.dues import Account, expected_account
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.dominion.economy.wages import steward_wage
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import Band, DominionTables
from demesne_rules.systems.dominion.vassals.lordship import Government, tax_rate

_SILVER = 10


def tax_items(world: World, rate: int) -> list[int]:
    """Each gp above the normal rate is an item of its own, and a part of one counts in part."""
    settings, normal = world.one(DominionSettings), world.tables(DominionTables).normal_tax
    if rate < normal:
        return [int(settings.no_tax * (normal - rate) / normal)]
    return [int(settings.high_tax * min(GP, rate - at) / GP) for at in range(normal, rate, GP)]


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


class TaxSet(DomainFact):
    old: int
    rate: int
    families: int
    points: int
    """Of confidence, each month."""


class TitheSet(DomainFact):
    pay: bool
    points: int
    """Of confidence, for each unpaid month."""


class StewardChanged(DomainFact):
    old: str | None
    new: str | None
    wage: int
    points: int
    """Of confidence each month, for an office that is needed and empty."""


class FruitlessTaxAsked(Fact):
    """A rise that costs confidence while the band in force pays no tax."""

    tax: TaxSet
    band: Band


class FruitlessWithholdingAsked(Fact):
    """There is no income to keep the tithe from."""

    tithe: TitheSet


class NeedlessStewardAsked(Fact):
    appointment: StewardChanged


class SetTax(RulerOrder, tag="tax"):
    rate: Money

    def rule(self, game: Game, domain: Domain) -> str:
        check_rate(game, self.rate)
        old = tax_rate(game, domain.id)
        if self.rate == old:
            raise Refusal(f"The tax is already {gp(old)} a family.")
        game.put(game.get(Government, domain.id).with_(tax=self.rate))
        points, band = sum(tax_items(game, self.rate)), band_of(game, domain.id)
        tax = TaxSet(domain.id, old, self.rate, families_of(game, domain.id), points)
        if not band.tax and points < sum(tax_items(game, old)):
            game.confirm(FruitlessTaxAsked(tax, band))
        game.tell(court(domain.id), tax)
        return f"{domain.name} set its tax at {gp(self.rate)} a family."


class SetTithe(RulerOrder, tag="tithe"):
    pay: bool

    def rule(self, game: Game, domain: Domain) -> str:
        government = game.get(Government, domain.id)
        word = "paid" if self.pay else "withheld"
        if government.tithe == self.pay:
            raise Refusal(f"The tithe is already {word}.")
        game.put(government.with_(tithe=self.pay))
        tithe = TitheSet(domain.id, self.pay, game.one(DominionSettings).tithe_unpaid)
        if not (self.pay or expected_account(game, domain.id).all_income):
            game.confirm(FruitlessWithholdingAsked(tithe))
        game.tell(court(domain.id), tithe)
        return f"{domain.name} ordered its tithe {word}."


class AppointSteward(RulerOrder, tag="appoint-steward"):
    """A steward and a seneschal are one office. Without a name, it is left empty."""

    name: Name | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        government = game.get(Government, domain.id)
        if government.steward == self.name:
            raise Refusal(f"{self.name} is your steward." if self.name else "You have no steward.")
        game.put(government.with_(steward=self.name))
        needed, wage = needs_steward(game, domain.id), steward_wage(game, domain.id)
        points = game.one(DominionSettings).no_steward if needed and not self.name else 0
        changed = StewardChanged(domain.id, government.steward, self.name, wage, points)
        if wage and not (needed or government.steward):
            game.confirm(NeedlessStewardAsked(changed))
        game.tell(court(domain.id), changed)
        return f"{domain.name} made {self.name or 'nobody'} its steward."
