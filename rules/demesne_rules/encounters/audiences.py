"""Visitors at the gate."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.core.audience import DomainId, court
from demesne_rules.core.calendar import SEASON
from demesne_rules.core.country import roll_resource
from demesne_rules.core.domains import Domain
from demesne_rules.core.forces import SQUAD
from demesne_rules.core.game import Game
from demesne_rules.core.land import Region, families_in, home_of
from demesne_rules.core.matters import Option
from demesne_rules.core.model import Packed
from demesne_rules.core.money import GP, Money, gp
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.treasury import spend
from demesne_rules.core.world import World
from demesne_rules.encounters.boons import Access, Belonging, Boon, Citizens, Coin, Favour, Troops
from demesne_rules.encounters.encounter import Encounter
from demesne_rules.encounters.lookups import draw_creature, draw_item
from demesne_rules.encounters.quests import roll_quest
from demesne_rules.encounters.tables import EncounterTables

ACCEPT = Option("accept", "Accept")
DECLINE = Option("decline", "Decline")


class Visit(Encounter, tag="encounters.visit"):
    visitor: str
    wording: str
    price: Money = Field(0, title="Price")
    boon: Packed[Boon] = Field(title="Offer")

    def title(self, world: World) -> str:
        return f"{self.visitor} at {world.get(Domain, self.domain).name}"

    def story(self, world: World) -> str:
        return self.wording

    def present(self, world: World) -> Report:
        lines = self.boon.describe() + [Line("Price", gp(self.price))] * bool(self.price)
        return Report(self.title(world), self.told(world), lines, rolls=self.rolls)

    def reroll(self, game: Game) -> "Visit":
        return roll_visit(game, self.domain)

    def options(self, world: World) -> Sequence[Option]:
        return ACCEPT, DECLINE

    def default(self, world: World) -> Option:
        return ACCEPT if self.boon.welcome and not self.price else DECLINE

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == ACCEPT.id:
            lines = [change.line() for change in spend(game, self.domain, self.price, "The offer")]
            lines += self.boon.grant(game, self.domain, self.visitor)
            game.tell(court(self.domain), Report(self.title(game), "Accepted.", lines, tone="good"))


def roll_visit(game: Game, domain: DomainId) -> Visit:
    tables = game.tables(EncounterTables)
    row, roll = game.roll_on(tables.civilized, domain)
    rolls = [roll]
    if row.id == "quest":
        wording, commission, more = roll_quest(game, domain)
        return Visit(
            domain=domain,
            visitor="A petition",
            wording=wording,
            boon=commission,
            rolls=(roll, *more),
        )
    if further := {"market": tables.market, "services": tables.services}.get(row.id):
        row, roll = game.roll_on(further, domain)
        rolls.append(roll)
    amount = game.roll(row.amount, "encounters.amount", domain)
    price = game.roll(row.price, "encounters.price", domain)
    boon, cost = _offer(game, domain, row.id, amount.total, price.total * GP)
    return Visit(
        domain=domain,
        visitor=row.title,
        wording=game.pick(row.news, "encounters.visit_words", domain),
        price=cost,
        boon=boon,
        rolls=tuple(roll for roll in (*rolls, amount, price) if roll.faces),
    )


def _offer(game: Game, domain: DomainId, row: str, amount: int, price: int) -> tuple[Boon, int]:
    """What a row's visitor brings, and at what price."""
    home = home_of(game, domain)
    match row:
        case "caravan":
            return Coin(amount=amount * GP), price
        case "citizens":
            return Citizens(people=amount), price
        case "magic-item":
            item, value = draw_item(game, domain, "E", "F")
            return Belonging(name=item), value
        case "mercenaries":
            people = draw_creature(game, domain, home.terrain, lambda creature: creature.hires)
            foot = SQUAD * price // (100 * GP)
            return Troops(name=f"Hired {people.plural}", foot=foot, paid_weeks=SEASON), price
        case "resource-access":
            resource, _ = roll_resource(game, home.terrain, domain)
            families = families_in(game, game.get(Region, home.region), domain)
            return Access.priced(game, resource, families, price), price
        case "sage":
            return Belonging(name=f"Map to the {draw_item(game, domain, 'H')[0]}"), price
        case "healer":
            return Citizens(people=amount), amount * GP
        case "bard" | "diplomat":
            return Favour(kind=row), price
        case "spellcaster":
            return Belonging(name=f"One casting of a level {amount} spell"), amount * 100 * GP
        case _:
            return Belonging(name="A specialist's service, of the DM's choosing"), price
