"""Feeding a force: the stores, the daily ration, warnings and hunger."""

from contextlib import suppress
from math import ceil

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import moved
from demesne_rules.engine.matters import Event, Matter, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import COUNT_LIMIT, Count, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.diplomacy.relations import spared_by
from demesne_rules.realm.domains.domains import Domain, Estate, name_of, store_supplies
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.military.forces import Force, at_home, one_force, take_losses
from demesne_rules.realm.military.regrouping import Regrouped
from demesne_rules.realm.military.tables import appetite, capacity, days_of_food
from demesne_rules.realm.views.military.roster import force_line
from demesne_rules.systems.liege.foraging.forage import forage, plan_forage
from demesne_rules.systems.liege.news import say
from demesne_rules.systems.liege.tables import LiegeTables

WEEK = 7


def draw_stores(game: Game, force: Force) -> list[Line]:
    """Save the force as given, with its packs filled if it stands at home."""
    stores = game.get(Estate, force.domain).stores if at_home(game, force) else 0
    drawn = max(0, min(stores, capacity(game, force) - force.supplies))
    game.put(force.with_(supplies=force.supplies + drawn))
    if not drawn:
        return []
    change = store_supplies(game, force.domain, -drawn, f"Drawn by {force.name}")
    return [moved("carried", force.supplies, force.supplies + drawn), change.line()]


def eat(game: Game, force: Force) -> None:
    if not at_home(game, force):
        # What the fallen carried is lost with them.
        left = min(force.supplies, capacity(game, force)) - appetite(game, force)
        game.put(force.with_(supplies=max(0, left), hungry_days=force.hungry_days + (left < 0)))


class StandingOrder(RulerOrder, tag="forage-when-low"):
    force: str | None = None
    forage_when_low: bool = True

    def rule(self, game: Game, domain: Domain) -> str:
        force = one_force(game, domain.id, self.force)
        low = counted(game.tables(LiegeTables).low_days, "day")
        rule = f"forage away from home whenever it is down to {low} of food"
        if self.forage_when_low:
            text = (
                f"It will {rule}, without asking you. Each forage costs a day, adds unrest and is "
                "reported to the land's holder. It would sooner starve than forage in your own "
                "realm, or from those with whom you have a pact."
            )
            game.confirm(Report(f"Let {force.name} live off the land?", text, tone="bad"))
        game.put(force.with_(forages_when_low=self.forage_when_low))
        return f"{force.name} will {'' if self.forage_when_low else 'not '}{rule}."


def forage_if_low(game: Game, force: Force) -> None:
    if not (force.forages_when_low and force.troops) or at_home(game, force):
        return
    if days_of_food(game, force) > game.tables(LiegeTables).low_days:
        return
    # Bare land or an empty purse is no error here: the force goes hungry, and that is reported.
    with suppress(Refusal):
        haul = plan_forage(game, force)
        spared = spared_by(game, force.domain) & {hex_.holder for hex_ in haul.hexes}
        # A day spent gathering less than a day's food would hold the force where it starves.
        if haul.supplies > appetite(game, force) and not spared:
            title = f"{force.name} runs low, and forages in hex {force.hex}"
            game.tell(court(force.domain), forage(game, haul, title))
            game.log(force.domain, f"{force.name} foraged {haul.supplies:,} supplies unbidden.")


class Hunger(Event, tag="liege.hunger"):
    policy = "hunger"

    domain: DomainId
    forces: tuple[str, ...]
    """The one that went hungry, and each that has taken in troops of it since."""
    name: str
    troops: int
    days: int
    news: str = ""
    losses: Count = Field(0, title="Troops lost")
    rolls: tuple[Roll, ...] = ()

    def title(self, world: World) -> str:
        return f"{self.name} of {name_of(world, self.domain)} is starving"

    def story(self, world: World) -> str:
        return self.news

    def phrases(self, world: World) -> dict[str, str]:
        return {"troops": counted(self.losses, "troop")}

    def present(self, world: World) -> Report:
        forces = [force_line(world, force) for force in self._standing(world)]
        lines = [
            *(forces or [Line(f"{self.name} is no longer a force.")]),
            Line("Days without food", str(self.days)),
            Line("Troops lost", f"{self.losses:,}", self._working()),
        ]
        return Report(self.title(world), self.told(world), lines, rolls=self.rolls, tone="bad")

    def reroll(self, game: Game) -> "Hunger":
        roll = game.roll(game.tables(LiegeTables).hunger, "liege.hunger", self.forces[0])
        return self.with_(
            words="",
            news=say(game, "hunger", force=self.name),
            losses=self._suggested(roll),
            rolls=(roll,),
        )

    def approve(self, game: Game) -> None:
        if forces := self._standing(game):
            before = sum(force.troops for force in forces)
            lost = take_losses(game, forces, self.losses, "Lost to hunger")
            hungry = f"{counted(self.days, 'day')} without food"
            lines = [moved("troops", before, before - lost, hungry)]
            title = f"Hunger in {self.name}"
            game.tell(court(self.domain), Report(title, self.told(game), lines, tone="bad"))
            game.log(self.domain, f"{self.name} lost {lost:,} to hunger.")

    @property
    def _weeks(self) -> int:
        return ceil(self.days / WEEK)

    def _suggested(self, roll: Roll) -> int:
        return min(self.troops, COUNT_LIMIT, max(1, self.troops * roll.total * self._weeks // 100))

    def _working(self) -> str:
        """Nothing, once the DM has put another number in place of the dice's."""
        (roll,) = self.rolls
        working = f"{roll.total}% of {self.troops:,} a week, for {counted(self._weeks, 'week')}"
        return working * (self.losses == self._suggested(roll))

    def _standing(self, world: World) -> list[Force]:
        return [force for key in self.forces if (force := world.find(Force, key))]


def report_hunger(game: Game) -> None:
    """While the DM has yet to rule on a force, its hungry days are kept for the next time."""
    asked = {key for hunger in waiting(game, Hunger) for key in hunger.forces}
    for force in game.all(Force):
        if force.hungry_days and force.id not in asked:
            game.put(force.with_(hungry_days=0))
            hunger = Hunger(
                domain=force.domain,
                forces=(force.id,),
                name=force.name,
                troops=force.troops,
                days=force.hungry_days,
            )
            if force.troops:
                propose(game, hunger.reroll(game))


def follow_the_hungry(game: Game, change: Regrouped) -> None:
    for matter in game.all(Matter):
        hunger = matter.question
        if isinstance(hunger, Hunger) and change.source in hunger.forces:
            forces = tuple(dict.fromkeys((*hunger.forces, change.heir)))
            game.put(matter.with_(question=hunger.with_(forces=forces)))
