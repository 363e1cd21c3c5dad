"""Visitors at the gate."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.matters import Custom, Option, Stance
from demesne_rules.engine.model import Packed
from demesne_rules.engine.money import GP, Money, gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, folded
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import default_of, shortfall
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.incidents.effects import Belonging, Company, Effect, Gain, Reckoning
from demesne_rules.realm.land.country import roll_resource
from demesne_rules.realm.land.hexes import Hex, home_of
from demesne_rules.realm.land.places import place_in_prose
from demesne_rules.realm.military.forces import SQUAD
from demesne_rules.realm.money.treasury import spend
from demesne_rules.realm.projects.weeks import listed_plan
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.encounters.draw import Draw
from demesne_rules.systems.encounters.encounter import ACCEPT, DECLINE, Encounter
from demesne_rules.systems.encounters.places import directions
from demesne_rules.systems.encounters.quests.offers import Commission, roll_commission
from demesne_rules.systems.encounters.quests.quests import take_quest
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import EncounterTables, VisitRow
from demesne_rules.systems.encounters.visitors.acquaintances import (
    Acquaintance,
    note_visit,
    returning,
)
from demesne_rules.systems.encounters.visitors.favours import Favour
from demesne_rules.systems.encounters.visitors.gifts import MAP_TO, roll_citizens, roll_coin
from demesne_rules.systems.encounters.visitors.leases import Access
from demesne_rules.systems.encounters.wilderness.bestiary import Band, draw_creature
from demesne_rules.systems.encounters.wording import fill

_UNNAMED_SERVICE = Belonging(name="A specialist's service, of the DM's choosing")


class Arrival(Encounter):
    """Whatever a civilized check brings."""

    def another(self, draw: Draw) -> Encounter:
        return roll_visit(draw)

    def options(self, world: World) -> Sequence[Option]:
        return ACCEPT, DECLINE


class Visit(Arrival, tag="encounters.visit"):
    custom = Custom(
        "visitors",
        "accept only gifts",
        (
            Stance("accept", ACCEPT.id, "Take what they offer, even at a price"),
            Stance("decline", DECLINE.id, "Send them all away"),
        ),
    )

    kind: str
    slots: dict[str, str]
    wording: str
    boon: Packed[Effect] = Field(title="Offer")
    price: Money = Field(0, title="Price")
    asked: Reckoning = Reckoning(0)

    def row(self, world: World) -> VisitRow:
        tables = world.tables(EncounterTables)
        rows = (*tables.civilized.rows, *tables.market.rows, *tables.services.rows)
        return next(row for row in rows if row.id == self.kind)

    def title(self, world: World) -> str:
        return f"{self.row(world).title} at {self.realm(world)}"

    def story(self, world: World) -> str:
        return fill(self.wording, self.slots)

    def phrases(self, world: World) -> dict[str, str]:
        return self.boon.phrases

    def gist(self, world: World) -> str:
        price = f". Price: {gp(self.price)}" if self.price else ""
        return f"On offer: {self.boon.in_short}{price}"

    def in_short(self, world: World) -> str:
        offer, brings = self.row(world).title, self.boon.in_short
        if folded(brings) not in folded(offer):
            offer += f", {brings}"
        return f"{offer} for {gp(self.price)}" if self.price else offer

    def gap(self, world: World) -> str:
        if self.boon != _UNNAMED_SERVICE:
            return ""
        return "This service is yours to invent. Edit to name it and set its price."

    def obstacle(self, world: World) -> str:
        return self.boon.obstacle(world, self.domain)

    def is_a_gift(self, world: World) -> bool:
        return isinstance(self.boon, Gain) and not self.price and not self.obstacle(world)

    def is_routine(self, world: World) -> bool:
        return self.is_a_gift(world)

    def publish(self, game: Game) -> None:
        """A gift needs no answer, unless a standing order would turn it away (ruling 13)."""
        asks = game.one(EncounterSettings).answer_gifts
        if not asks and self.is_a_gift(game) and default_of(game, self) == ACCEPT:
            self._accept(game, unasked=True)
        else:
            super().publish(game)

    def default(self, world: World) -> Option:
        return ACCEPT if self.is_a_gift(world) else DECLINE

    def hindrance(self, world: World, option: str) -> str:
        if option == DECLINE.id:
            return ""
        return self.obstacle(world) or shortfall(world, self.domain, self.price)

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == DECLINE.id:
            self._remember(game, welcomed=False)
            return
        if obstacle := self.obstacle(game):
            raise Refusal(f"You cannot accept while {obstacle}. Mend that first, or decline.")
        self._accept(game, unasked=False)

    def _remember(self, game: Game, *, welcomed: bool) -> None:
        """Only if the court was told their name."""
        name, wares = self.slots["name"], self.slots["wares"]
        if folded(name) in folded(self.told(game)):
            visitor = Acquaintance(
                name=name, kind=self.kind, wares=wares, welcomed=welcomed, week=game.week
            )
            note_visit(game, self.domain, visitor)

    def _accept(self, game: Game, *, unasked: bool) -> None:
        self._remember(game, welcomed=True)
        what = self.row(game).what
        changes = spend(game, self.domain, self.price, what, self.asked.explains(self.price))
        changes += self.boon.apply(game, self.domain, what)
        game.tell(court(self.domain), VisitAccepted(self.domain, self, unasked, changes=changes))
        entry = [self.row(game).sequel, *(line.plain for line in net_lines(changes))]
        if not self.boon.in_ledger:
            entry.append(f"Gained: {self.boon.in_short}")
        game.log(self.domain, f"{'. '.join(entry)}.")


class VisitAccepted(DomainFact):
    visit: Visit
    unasked: bool
    """So the court has not heard its story yet."""


class Service(Visit, tag="encounters.service"):
    cleric: bool = Field(title="Needs a cleric (on or off)")

    def obstacle(self, world: World) -> str:
        if self.cleric and world.get(Estate, self.domain).interdict:
            return "the tithe is unpaid, and no cleric will serve in the domain"
        return super().obstacle(world)


class QuestOffer(Arrival, tag="encounters.quest-offer"):
    custom = Custom(
        "quests",
        "decline",
        (
            Stance("accept", ACCEPT.id, "Take on each quest"),
            Stance("decline", DECLINE.id, "Turn each quest down"),
        ),
    )

    commission: Commission = Field(title="Quest")

    def title(self, world: World) -> str:
        return self.commission.row(world).title.format(domain=self.realm(world))

    def story(self, world: World) -> str:
        return self.commission.worded(self.commission.wording)

    def in_short(self, world: World) -> str:
        return self.commission.task(world)

    def phrases(self, world: World) -> dict[str, str]:
        foe, weeks = self.commission.foe, counted(self.commission.weeks, "week")
        return {"weeks": weeks, **(foe.phrases if foe else {})}

    def bands(self) -> list[Band]:
        return [foe] if (foe := self.commission.foe) else []

    def gap(self, world: World) -> str:
        if not self.commission.is_vague(world):
            return ""
        return "The map that this court knows offers no target. Edit to name one."

    def is_routine(self, world: World) -> bool:
        """A work from the list has its price, and finishing it finishes the quest."""
        project = self.commission.project
        return project is not None and listed_plan(world, project) is not None

    def default(self, world: World) -> Option:
        return DECLINE

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == ACCEPT.id:
            take_quest(game, self.domain, self.commission)


def roll_visit(draw: Draw) -> Encounter:
    tables = draw.tables
    nature = row = draw.row(tables.civilized, "visitor")
    if nature.id == "quest":
        return QuestOffer(domain=draw.domain, commission=roll_commission(draw)).drawn(draw)
    if nature.id == "market":
        row = draw.row(tables.market, "market")
    elif nature.id == "services":
        row = draw.row(tables.services, "service")
    wording, slots = _caller(draw, row)
    slots["direction"] = draw.pick(directions(draw.game), "direction")
    boon, price, more = _offer(draw, row)
    visit = Visit(
        domain=draw.domain,
        kind=row.id,
        slots=slots | more,
        wording=wording,
        boon=boon,
        price=price.amount,
        asked=price,
    )
    # Only an unpaid tithe can bar a cleric, so without one the DM is not asked about one.
    if nature.id == "services" and draw.game.has_rules_for(Subject.INCOME):
        visit = Service(**dict(visit), cleric=row.cleric)
    return visit.drawn(draw)


def _caller(draw: Draw, row: VisitRow) -> tuple[str, dict[str, str]]:
    """The wording, and who is in it: a stranger, or somebody who has called before."""
    tables = draw.tables
    if row.again and (known := returning(draw.game, draw.domain, row.id)):
        memories = tables.last_time.welcomed if known.welcomed else tables.last_time.sent_away
        wording = f"{draw.wording(row.again)} {draw.wording(memories)}"
        return wording, {"name": known.name, "wares": known.wares}
    return draw.wording(row.news), {"name": draw.stranger(), "wares": draw.wording(tables.wares)}


def _offer(draw: Draw, row: VisitRow) -> tuple[Effect, Reckoning, dict[str, str]]:
    """What a row's visitor brings, at what price, and any slots that go with it."""
    price = draw.amount(row.price, "price", unit=GP)
    match row.id:
        case "caravan":
            return roll_coin(draw, row.amount), price, {}
        case "citizens":
            return roll_citizens(draw, row.amount), price, {}
        case "magic-item":
            item, value = draw.item("E", "F")
            return Belonging(name=item), Reckoning(value, f"the value of the {item}"), {}
        case "mercenaries":
            people = draw_creature(draw, draw.hex().terrain, lambda creature: creature.hires)
            company = Company(
                name=f"{draw.wording(draw.tables.companies)} ({people.plural})",
                foot=SQUAD * max(1, price.amount // draw.tables.squad_price),
                paid_months=draw.settings.mercenary_months,
            )
            return company, price, {"kind": people.plural}
        case "resource-access":
            site = _site(draw)
            resource, _ = roll_resource(draw.game, site.terrain, draw.domain)
            slots = {
                "resource": resource.name,
                "place": place_in_prose(draw.game, draw.domain, site),
            }
            return Access.priced(draw, site, resource, price.amount), price, slots
        case "sage":
            return Belonging(name=MAP_TO + draw.item("H")[0]), price, {}
        case "healer":
            healed = roll_citizens(draw, row.amount)
            return healed, Reckoning((healed.people or 0) * GP, "1 gp a person"), {}
        case "bard" | "diplomat":
            return Favour(kind=row.id), price, {}
        case "spellcaster":
            level = draw.number(row.amount, "amount", "level")
            spell = draw.pick(draw.tables.spells[level], "spell")
            price = Reckoning(level * 100 * GP, f"100 gp × level {level}")
            return Belonging(name=f"One casting of {spell}, level {level}"), price, {}
        case _:
            return _UNNAMED_SERVICE, price, {}


def _site(draw: Draw) -> Hex:
    """Where a trade is worked: among the most people, unless the DM says where."""
    return draw.hex() if draw.wish.hex else home_of(draw.game, draw.domain)
