"""The morale checks of a hungry force, and its deserters, as the DM rules."""

from collections.abc import Callable, Sequence

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event, asking, waiting
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.text import COUNT_LIMIT, Count, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import is_automatic, propose
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.forces import Force, HungryWeek, casualties, in_order, lose_share
from demesne_rules.realm.military.morale import Check, desertion
from demesne_rules.realm.military.regrouping import Regrouped
from demesne_rules.realm.military.supplies import eats_today
from demesne_rules.realm.military.tables import TroopTables


class HungerSuffered(Fact):
    name: str
    days: int
    lost: int
    story: str
    checks: Sequence[Check]


class Hunger(Event, tag="liege.hunger"):
    policy = "hunger"

    domain: DomainId
    forces: tuple[str, ...]
    """The one that went hungry, and each that has taken in troops of it since."""
    name: str
    troops: int
    days: int
    weeks: tuple[HungryWeek, ...] = ()
    news: str = ""
    losses: Count = Field(0, title="Troops lost")
    """Of the `troops` that it had then."""
    rolls: tuple[Roll, ...] = ()
    """One for each week."""

    def befalls(self) -> DomainId:
        return self.domain

    def title(self, world: World) -> str:
        return f"{self.name} of {name_of(world, self.domain)} is starving"

    def story(self, world: World) -> str:
        return self.news

    def phrases(self, world: World) -> dict[str, str]:
        return {"troops": counted(self.losses, "troop")}

    def reroll(self, game: Game) -> "Hunger":
        tables, subject = game.tables(TroopTables), f"{self.domain} {self.name}"
        rolls = tuple(game.roll(tables.hunger, "liege.hunger", subject) for _ in self.weeks)
        losses = self.with_(rolls=rolls).suggested(game)
        news = deal(game, court(self.domain), tables.news.hunger) if losses else ""
        return self.with_(words="", news=news.format(force=self.name), losses=losses, rolls=rolls)

    def approve(self, game: Game) -> None:
        if forces := self.standing(game):
            start = len(game.trail.ledger)
            lost = lose_share(game, forces, self.toll(game), "Lost to hunger")
            fact = HungerSuffered(
                self.name,
                self.days,
                lost,
                self.told(game),
                self.checks(game) if self.losses == self.suggested(game) else [],
                place=forces[0].hex,
                changes=casualties(game.trail.ledger[start:], self.domain, forces),
            )
            game.tell(court(self.domain), fact)
            if lost:
                game.log(self.domain, f"{self.name} lost {lost:,} to hunger.")

    def checks(self, world: World) -> list[Check]:
        made = zip(self.rolls, self.weeks, strict=False)
        return [desertion(world, roll, week.morale) for roll, week in made]

    def suggested(self, world: World) -> int:
        left = self.troops
        for check in self.checks(world):
            left -= check.deserters(left)
        return min(COUNT_LIMIT, self.troops - left)

    def toll(self, world: World) -> int:
        """The same share of whoever is left, if a battle or anything else has thinned them."""
        left = sum(force.troops for force in self.standing(world))
        return self.losses * left // self.troops if left < self.troops else self.losses

    def standing(self, world: World) -> list[Force]:
        return [force for key in self.forces if (force := world.find(Force, key))]


def settle_hunger(game: Game) -> None:
    """At a week's end. What the DM is to be asked about waits for the turn's, as one matter."""
    for force in game.all(Force):
        if force.hungry_days and not eats_today(game, force):
            game.put(force.with_(hungry_days=0))
    _make_checks(game, lambda hunger: is_automatic(game, hunger))


def report_hunger(game: Game) -> None:
    _make_checks(game, lambda _: True)


def _make_checks(game: Game, is_due: Callable[[Hunger], bool]) -> None:
    """While the DM has yet to rule on a force, its hungry weeks are kept for the next time."""
    if not (hungry := [force for force in game.all(Force) if force.hungry_weeks]):
        return
    asked = {key for hunger in waiting(game, Hunger) for key in hunger.forces}
    for force in in_order(force for force in hungry if force.id not in asked):
        hunger = Hunger(
            domain=force.domain,
            forces=(force.id,),
            name=force.name,
            troops=force.troops,
            days=sum(week.days for week in force.hungry_weeks),
            weeks=force.hungry_weeks,
        )
        if is_due(hunger):
            game.put(force.with_(hungry_weeks=()))
            if (hunger := hunger.reroll(game)).losses:
                propose(game, hunger)
            elif force.troops:
                hunger.approve(game)


def follow_the_hungry(game: Game, change: Regrouped) -> None:
    for matter in asking(game, Hunger):
        hunger = matter.question
        if isinstance(hunger, Hunger) and change.source in hunger.forces:
            forces = tuple(dict.fromkeys((*hunger.forces, change.heir)))
            game.put(matter.with_(question=hunger.with_(forces=forces)))
