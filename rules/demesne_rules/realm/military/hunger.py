"""What days without food cost a force, as the DM rules."""

from math import ceil

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event, Matter, waiting
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.text import COUNT_LIMIT, Count, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.forces import Force, casualties, lose_share
from demesne_rules.realm.military.regrouping import Regrouped
from demesne_rules.realm.military.supplies import WEEK
from demesne_rules.realm.military.tables import TroopTables, needs_food


class HungerSuffered(Fact):
    name: str
    days: int
    lost: int
    story: str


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

    def befalls(self) -> DomainId:
        return self.domain

    def title(self, world: World) -> str:
        return f"{self.name} of {name_of(world, self.domain)} is starving"

    def story(self, world: World) -> str:
        return self.news

    def phrases(self, world: World) -> dict[str, str]:
        return {"troops": counted(self.losses, "troop")}

    def reroll(self, game: Game) -> "Hunger":
        roll = game.roll(
            game.tables(TroopTables).hunger, "liege.hunger", f"{self.domain} {self.name}"
        )
        news = deal(game, court(self.domain), game.tables(TroopTables).news.hunger)
        return self.with_(
            words="",
            news=news.format(force=self.name),
            losses=self.suggested(roll),
            rolls=(roll,),
        )

    def approve(self, game: Game) -> None:
        if forces := self.standing(game):
            start = len(game.trail.ledger)
            lost = lose_share(game, forces, self.losses, "Lost to hunger")
            changes = casualties(game.trail.ledger[start:], self.domain, forces)
            fact = HungerSuffered(
                self.name, self.days, lost, self.told(game), place=forces[0].hex, changes=changes
            )
            game.tell(court(self.domain), fact)
            game.log(self.domain, f"{self.name} lost {lost:,} to hunger.")

    @property
    def weeks(self) -> int:
        return ceil(self.days / WEEK)

    def suggested(self, roll: Roll) -> int:
        return min(self.troops, COUNT_LIMIT, max(1, self.troops * roll.total * self.weeks // 100))

    def standing(self, world: World) -> list[Force]:
        return [force for key in self.forces if (force := world.find(Force, key))]


def report_hunger(game: Game) -> None:
    """While the DM has yet to rule on a force, its hungry days are kept for the next time."""
    if not needs_food(game):
        return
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
