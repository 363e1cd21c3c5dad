"""Quests: rolled from the campaign's own land and rivals, and paid when the DM marks them done."""

from pydantic import Field

from demesne_rules.core.audience import DomainId, court
from demesne_rules.core.calendar import date_name
from demesne_rules.core.country import roll_resource
from demesne_rules.core.dice import Roll
from demesne_rules.core.domains import Domain
from demesne_rules.core.forces import SQUAD
from demesne_rules.core.game import Game
from demesne_rules.core.model import CourtEntity, Packed
from demesne_rules.core.money import GP
from demesne_rules.core.orders import DmOrder
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.signals import DeedDone
from demesne_rules.core.text import counted, named
from demesne_rules.core.world import World
from demesne_rules.encounters.boons import Belonging, Boon, Citizens, Coin, Favour, Troops
from demesne_rules.encounters.lookups import (
    band_of,
    draw_creature,
    draw_hex,
    draw_item,
    roll_appearing,
)
from demesne_rules.encounters.settings import EncounterSettings
from demesne_rules.encounters.tables import EncounterTables, QuestRow

_STRONGEST_ANTAGONIST = 5


class Quest(CourtEntity, tag="encounters.quest"):
    id: str
    name: str
    reward: Packed[Boon]
    ends: int

    @property
    def key(self) -> str:
        return self.id


class Commission(Boon, tag="encounters.commission"):
    task: str = Field(min_length=1, max_length=100, title="The task")
    weeks: int = Field(ge=1, le=480, title="Weeks allowed")
    reward: Packed[Boon] = Field(title="Reward")

    def describe(self) -> list[Line]:
        rewards = [line._replace(label=f"Reward · {line.label}") for line in self.reward.describe()]
        return [Line("Task", self.task, f"within {counted(self.weeks, 'week')}"), *rewards]

    def grant(self, game: Game, domain: DomainId, why: str) -> list[Line]:
        ends = game.week + self.weeks
        game.put(
            Quest(id=game.new_id(), domain=domain, name=self.task, reward=self.reward, ends=ends)
        )
        return [Line("Quest", self.task, f"by {date_name(ends)}; the DM marks it done")]


def roll_quest(game: Game, domain: DomainId) -> tuple[str, Commission, list[Roll]]:
    """Who asks, what they ask, and the dice."""
    tables = game.tables(EncounterTables)
    row, roll = game.roll_on(tables.quest, domain)
    patron = game.pick(row.patrons, "encounters.patron", domain)
    reward, rolls = _roll_reward(game, domain)
    weeks = game.one(EncounterSettings).quest_weeks
    commission = Commission(task=_task(game, domain, row)[:100], weeks=weeks, reward=reward)
    return f"{patron} ask for an audience. They want something done.", commission, [roll, *rolls]


def _task(game: Game, domain: DomainId, row: QuestRow) -> str:
    hex_ = draw_hex(game, domain)
    foe = draw_creature(game, domain, hex_.terrain, lambda c: c.cr <= _STRONGEST_ANTAGONIST)
    count = max(1, roll_appearing(game, domain, foe).total // 2)
    rivals = [other.name for other in game.all(Domain) if other.id != domain]
    return game.pick(row.tasks, "encounters.task", domain).format(
        hex=hex_.id,
        creatures=band_of(count, foe.name, foe.plural),
        item=draw_item(game, domain, "minor")[0],
        rival=game.pick(rivals or ["a neighbouring lord"], "encounters.rival", domain),
        goods=roll_resource(game, hex_.terrain, domain)[0].name,
        choice=game.pick(row.choices, "encounters.choice", domain),
    )


def _roll_reward(game: Game, domain: DomainId) -> tuple[Boon, list[Roll]]:
    row, roll = game.roll_on(game.tables(EncounterTables).reward, domain)
    amount = game.roll(row.amount, "encounters.amount", domain)
    reward: Boon
    match row.id:
        case "coin":
            reward = Coin(amount=amount.total * GP)
        case "recruits":
            reward = Troops(name="Recruits", foot=SQUAD)
        case "citizens":
            reward = Citizens(people=amount.total)
        case "magic-item":
            reward = Belonging(name=draw_item(game, domain, "F")[0])
        case "trade-access":
            reward = Favour(kind="trade_access")
        case _:
            reward = Belonging(name=f"Map to the {draw_item(game, domain, 'G')[0]}")
    return reward, [roll, amount] if amount.faces else [roll]


def quests_of(world: World, domain: DomainId) -> list[Quest]:
    return world.where(Quest, "domain", domain)


class FinishQuest(DmOrder, tag="finish-quest"):
    domain: str
    quest: str

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        quest = named(quests_of(game, domain.id), self.quest, f"quest of {domain.name}")
        game.remove(quest)
        lines = quest.reward.grant(game, domain.id, "A quest's reward")
        lines += [change.line() for change in game.signal(DeedDone(domain.id, "quest_done"))]
        game.tell(court(domain.id), Report("Quest done", f"{quest.name}.", lines, tone="good"))
        return f"{domain.name} finished a quest: {quest.name}."


def expire_quests(game: Game) -> None:
    for quest in game.all(Quest):
        if quest.ends <= game.week:
            game.remove(quest)
            game.tell(court(quest.domain), Report("A quest has run out of time", f"{quest.name}."))
