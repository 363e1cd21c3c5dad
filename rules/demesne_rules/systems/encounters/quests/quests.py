"""Quests that a domain has taken on, until they are done, fail or run out of time."""

from collections.abc import Sequence
from typing import Literal

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import MONTH, date_name
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import waiting, withdraw
from demesne_rules.engine.model import CourtEntity, Packed
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import (
    Keyword,
    Words,
    capital,
    counted,
    distinct,
    folded,
    named,
)
from demesne_rules.engine.words.wording import Reader
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.choosing import the_one_meant
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.effects import Effect
from demesne_rules.realm.incidents.rulings import Errand, is_pending
from demesne_rules.realm.signals import Built, DeedDone
from demesne_rules.realm.views.effects import as_reward, outcome
from demesne_rules.systems.encounters.news import announce
from demesne_rules.systems.encounters.quests.offers import Commission
from demesne_rules.systems.encounters.quests.projects import is_roadwork
from demesne_rules.systems.encounters.tables import EncounterTables

_LEFT_TO_THE_DM = {
    "conquer": "Only the reward is paid. /dm hex with holder hands over the land.",
    "trade-route": "Only the reward is paid. /dm adjust changes a domain's trade routes.",
}


class Quest(CourtEntity, tag="encounters.quest"):
    id: str
    name: str
    """Unique in its domain."""
    task: str
    reward: Packed[Effect]
    last_week: int
    turn: int
    """The turn in which it was taken."""
    project: str | None = None
    kind: str = ""

    @property
    def key(self) -> str:
        return self.id

    @property
    def topic(self) -> str:
        return f"quest {self.id}"

    def time_left(self, world: World) -> str:
        if is_pending(world, self.domain, self.topic):
            return "reported done, and waiting for the DM"
        if self.last_week < world.week:
            return "overdue, and lost when this turn ends"
        weeks = counted(self.last_week + 1 - world.week, "week")
        return f"{weeks} left, to the end of {date_name(self.last_week)}"

    def way_to_finish(self, world: World) -> Line:
        if self.project:
            command = "/build project"
            if is_roadwork(world, self.project):
                over = (
                    ", in a hex with a river or water" if folded(self.project) == "bridge" else ""
                )
                command = f"/build road{over}"
            return Line(f"Start it with {command}. A finished {self.project} ends the quest.")
        return Line("When it is done, tell the DM with /domain quest-done.")


def quests_of(world: World, domain: DomainId) -> list[Quest]:
    return world.where(Quest, "domain", domain)


def take_quest(game: Game, domain: DomainId, commission: Commission) -> None:
    task = commission.task(game)
    quest = Quest(
        id=game.new_id(),
        domain=domain,
        name=distinct(task, (other.name for other in quests_of(game, domain))),
        task=task,
        reward=commission.reward,
        last_week=game.week + commission.weeks - 1,
        turn=game.turn,
        project=commission.project,
        kind=commission.kind,
    )
    game.put(quest)
    lines = [
        Line("Quest", task),
        Line("Last week for it", date_name(quest.last_week)),
        quest.way_to_finish(game),
    ]
    text = deal(game, court(domain), game.tables(EncounterTables).quest_news.taken)
    announce(game, domain, Report("You have taken on a quest", text, lines))


def complete(game: Game, quest: Quest, words: str = "") -> None:
    _close(game, quest)
    lines = [Line("Quest", quest.task)]
    if obstacle := quest.reward.obstacle(game, quest.domain):
        lines.append(Line("The reward is forfeit", obstacle))
    else:
        changes = quest.reward.apply(game, quest.domain, "A quest's reward")
        lines += outcome(Reader(game, game.week), changes, [quest.reward])
    lines += [change.line() for change in game.signal(DeedDone(quest.domain, "quest_done"))]
    text = words or deal(game, court(quest.domain), game.tables(EncounterTables).quest_news.done)
    announce(game, quest.domain, Report("A quest is done", text, lines, tone="good"))


def complete_by_building(game: Game, built: Built) -> None:
    """One project finishes one quest: the one that is due soonest."""
    quests = quests_of(game, built.domain)
    if asked := [q for q in quests if folded(q.project or "") == folded(built.kind)]:
        complete(game, min(asked, key=lambda quest: quest.last_week))


def expire_quests(game: Game) -> None:
    """A quest that has been reported done waits for the DM, however long that takes.

    None is lost in the turn in which it was taken, or a long turn would leave no time to claim it.
    """
    soon: dict[DomainId, list[Quest]] = {}
    for quest in game.all(Quest):
        if quest.turn == game.turn or is_pending(game, quest.domain, quest.topic):
            continue
        if quest.last_week <= game.week:
            expired = game.tables(EncounterTables).quest_news.expired
            _lose(
                game, quest, "A quest has run out of time", deal(game, court(quest.domain), expired)
            )
        elif quest.last_week == game.week + MONTH:
            soon.setdefault(quest.domain, []).append(quest)
    for domain, quests in soon.items():
        title = f"A month is left for {f'{len(quests)} quests' if quests[1:] else 'a quest'}"
        lines = [Line("Quest", quest.task) for quest in quests]
        lines += dict.fromkeys(quest.way_to_finish(game) for quest in quests)
        game.tell(court(domain), Report(title, lines=lines))


def _lose(game: Game, quest: Quest, title: str, text: str) -> None:
    _close(game, quest)
    announce(game, quest.domain, Report(title, text, [Line("Quest", quest.task)], tone="bad"))


def _close(game: Game, quest: Quest) -> None:
    """Takes the ruler's claim off the desk too, so that nothing is ruled on twice."""
    game.remove(quest)
    claims = [claim for claim in waiting(game, Claim) if claim.quest.id == quest.id]
    for claim in claims:
        claim.strike_from_sheet(game)
    withdraw(game, lambda question: question in claims)


class FinishQuest(DmOrder, tag="finish-quest"):
    domain: str
    quest: str | None = None
    outcome: Keyword[Literal["done", "failed"]] = "done"
    words: Words = ""

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        quest = the_one_meant(domain, quests_of(game, domain.id), self.quest, "quest")
        if self.outcome == "done":
            complete(game, quest, self.words)
        else:
            failed = game.tables(EncounterTables).quest_news.failed
            _lose(
                game,
                quest,
                "A quest has failed",
                self.words or deal(game, court(domain.id), failed),
            )
        rest = _LEFT_TO_THE_DM.get(quest.kind, "") * (self.outcome == "done")
        return f"{domain.name}'s quest is marked {self.outcome}: {quest.name}. {rest}".strip()


class ClaimQuest(RulerOrder, tag="claim-quest"):
    quest: str | None = None
    how: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        quest = the_one_meant(domain, quests_of(game, domain.id), self.quest, "quest")
        return Claim(domain=domain.id, topic=quest.topic, quest=quest, how=self.how).send(game)


class Claim(Errand, tag="encounters.claim"):
    quest: Quest
    how: str

    def subject(self, world: World) -> str:
        return f"for the reward of “{self.quest.name}”"

    def present(self, world: World) -> Report:
        lines = [
            Line("Quest", self.quest.task),
            as_reward(Reader(world, world.week), self.quest.reward),
            Line("Approve to pay the reward. If you refuse, the quest stays open."),
        ]
        if rest := _LEFT_TO_THE_DM.get(self.quest.kind):
            lines.append(Line(rest))
        return Report(f"Ruling: {self.realm(world)} reports a quest done", self.how, lines)

    def granted(self, game: Game) -> None:
        complete(game, self.quest, self.note)


def quest_report(view: World, domains: Sequence[Domain]) -> Report:
    """The quests of one domain, or of all for the DM."""
    view.require("encounters")
    sections = [
        Section(f"{domain.name}: " * (len(domains) > 1) + quest.name, _particulars(view, quest))
        for domain in domains
        for quest in quests_of(view, domain.id)
    ]
    title = f"Quests of {domains[0].name}" if len(domains) == 1 else "Quests under way"
    text = "When one is done, its ruler tells the DM with /domain quest-done."
    none = "None at present. Quests are offered by visitors at the gate."
    return Report(title, text if sections else none, sections=sections)


def _particulars(view: World, quest: Quest) -> list[Line]:
    lines = [
        as_reward(Reader(view, view.week), quest.reward),
        Line(f"{capital(quest.time_left(view))}."),
    ]
    if quest.project and not is_pending(view, quest.domain, quest.topic):
        lines.append(quest.way_to_finish(view))
    return lines
