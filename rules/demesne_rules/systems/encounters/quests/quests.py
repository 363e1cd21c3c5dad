"""Quests that a domain has taken on, until they are done, fail or run out of time."""

from collections.abc import Sequence
from typing import Literal

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import waiting, withdraw
from demesne_rules.engine.model import CourtEntity, Packed
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import (
    Keyword,
    Words,
    distinct,
    folded,
    named,
)
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import attempt_succeeds, has_no_dm
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.domains.choosing import the_one_meant
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.effects import Effect
from demesne_rules.realm.incidents.rulings import Errand, is_pending
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.places import holds
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.money.treasury import check_means, spend
from demesne_rules.realm.npc.rivals.memory import sway
from demesne_rules.realm.signals import Built, DeedDone, Hosted
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.encounters.quests.offers import Commission
from demesne_rules.systems.encounters.tables import EncounterTables

_WIN_MORE = ("conquer", "trade-route")
"""The kinds that win something besides their reward, which is for the DM to record."""
_HOSTING = {"tournament": "hold a tournament", "festival": "declare a holiday"}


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
    prize: HexId | None = None
    """The hex to be taken."""
    opens_trade: bool = False
    occasion: str | None = None
    victim: DomainId | None = None

    @property
    def key(self) -> str:
        return self.id

    @property
    def is_a_conquest(self) -> bool:
        return self.kind == "conquer"

    @property
    def topic(self) -> str:
        return f"quest {self.id}"


class QuestTaken(DomainFact):
    quest: Quest


class QuestDone(DomainFact):
    quest: Quest
    words: str
    forfeit: str
    """Why the reward could not be given, if so."""


class QuestLost(DomainFact):
    quest: Quest
    expired: bool
    words: str


class WinUnrecorded(DomainFact):
    quest: Quest


class QuestsDueSoon(DomainFact):
    quests: Sequence[Quest]


def quests_of(world: World, domain: DomainId) -> list[Quest]:
    return world.where(Quest, "domain", domain)


def projects_asked_for(world: World, domain: DomainId) -> list[str]:
    return [quest.project for quest in quests_of(world, domain) if quest.project]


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
        prize=commission.prize,
        opens_trade=commission.opens_trade,
        occasion=commission.occasion,
        victim=commission.victim(game),
    )
    game.tell(court(domain), QuestTaken(domain, game.put(quest)))
    game.log(domain, f"A quest was taken on: {task}.")


def complete(game: Game, quest: Quest, words: str = "", won: Sequence[Change] = ()) -> None:
    """`won` is what the deed itself has brought."""
    _close(game, quest)
    domain, reward = quest.domain, quest.reward.foreseen(game, quest.domain)
    forfeit = reward.obstacle(game, domain)
    changes = [] if forfeit else reward.apply(game, domain, "A quest's reward")
    changes += won
    changes += game.signal(DeedDone(domain, "quest_done"))
    fact = QuestDone(domain, quest.with_(reward=reward), words, forfeit, changes=changes)
    game.tell(court(domain), fact)
    paid = "forfeit" if forfeit else reward.in_short
    game.log(domain, f"A quest is done: {quest.task}. Reward: {paid}.")


def complete_by_building(game: Game, built: Built) -> None:
    quests = quests_of(game, built.domain)
    _complete_one(game, [q for q in quests if folded(q.project or "") == folded(built.kind)])


def complete_by_hosting(game: Game, hosted: Hosted) -> None:
    quests = quests_of(game, hosted.domain)
    _complete_one(game, [quest for quest in quests if quest.occasion == hosted.occasion])


def _complete_one(game: Game, quests: Sequence[Quest]) -> None:
    """One deed finishes one quest: the one that is due soonest."""
    if quests:
        complete(game, min(quests, key=lambda quest: quest.last_week))


def deed_that_hosts(world: World, quest: Quest) -> str | None:
    """Tournaments and holidays are held only where they can win confidence."""
    return _HOSTING.get(quest.occasion or "") if world.has_rules_for(Subject.CONFIDENCE) else None


def expire_quests(game: Game) -> None:
    """A quest that has been reported done waits for the DM, however long that takes.

    None is lost in the turn in which it was taken, or a long turn would leave no time to claim it.
    """
    soon: dict[DomainId, list[Quest]] = {}
    for quest in game.all(Quest):
        if quest.turn == game.turn or is_pending(game, quest.domain, quest.topic):
            continue
        if quest.last_week <= game.week:
            _lose(game, quest, expired=True)
        elif quest.last_week == game.week + MONTH:
            soon.setdefault(quest.domain, []).append(quest)
    for domain, quests in soon.items():
        game.tell(court(domain), QuestsDueSoon(domain, quests))


def _lose(game: Game, quest: Quest, words: str = "", *, expired: bool) -> None:
    _close(game, quest)
    game.tell(court(quest.domain), QuestLost(quest.domain, quest, expired, words))
    how = "ran out of time" if expired else "failed"
    game.log(quest.domain, f"A quest {how}: {quest.task}.")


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
        if self.outcome == "failed":
            _lose(game, quest, self.words, expired=False)
        else:
            complete(game, quest, self.words)
            if quest.kind in _WIN_MORE:
                game.tell(DM, WinUnrecorded(domain.id, quest))
        return f"{domain.name}'s quest is marked {self.outcome}: {quest.name}."


class WouldVenture(DomainFact):
    quest: Quest
    outlay: int


class Ventured(DomainFact):
    pass


class FoundOut(DomainFact):
    """For both courts."""

    victim: DomainId
    task: str


def _risk_discovery(game: Game, quest: Quest, *, succeeded: bool) -> None:
    """A party that fails is always caught."""
    own, victim, tables = quest.domain, quest.victim, game.tables(EncounterTables)
    if victim is None or victim == own or game.get(Domain, victim).ended:
        return
    if succeeded and game.roll("d6", "encounters.found_out", own).total > tables.found_out_in_6:
        return
    sway(game, victim, own, tables.found_out_regard)
    tell_parties(game, (own, victim), FoundOut(own, victim, quest.task))


def _check_taken(world: World, quest: Quest) -> None:
    if quest.prize and not holds(world, quest.domain, quest.prize):
        raise Refusal(f"That quest is done when you hold hex {quest.prize}, and you do not.")


def _open_route(game: Game, domain: DomainId) -> Change:
    old = game.get(Estate, domain)
    new = game.put(old.with_(trade_routes=old.trade_routes + 1))
    return game.record(domain, "trade routes", old.trade_routes, new.trade_routes, "A quest")


def _outlay(world: World, quest: Quest) -> int:
    """What it costs to try a quest where no DM can judge how it was done."""
    if quest.project:
        raise Refusal(f"That quest is done when the {quest.project} is finished.")
    if deed := deed_that_hosts(world, quest):
        raise Refusal(f"That quest is done when you {deed}.")
    if quest.kind == "defend" and not any(f.troops for f in forces_of(world, quest.domain)):
        raise Refusal("It takes troops to defend them, and you have none.")
    outlay = world.tables(EncounterTables).quest_outlay
    check_means(world, quest.domain, outlay, "Fitting out a party")
    return outlay


class ClaimQuest(RulerOrder, tag="claim-quest"):
    quest: str | None = None
    how: Words = ""

    def rule(self, game: Game, domain: Domain) -> str:
        quest = the_one_meant(domain, quests_of(game, domain.id), self.quest, "quest")
        if has_no_dm(game) and quest.is_a_conquest:
            _check_taken(game, quest)
        elif has_no_dm(game):
            game.confirm(WouldVenture(domain.id, quest, _outlay(game, quest)))
        return Claim(domain=domain.id, topic=quest.topic, quest=quest, how=self.how).send(game)


class Claim(Errand, tag="encounters.claim"):
    is_attempt = True

    quest: Quest
    how: str

    def subject(self, world: World) -> str:
        return f"for the reward of “{self.quest.name}”"

    def granted(self, game: Game) -> None:
        complete(game, self.quest, self.note)

    def needs_a_person(self, world: World) -> bool:
        """Only a DM can say whether land that the map does not name has been taken."""
        return self.quest.is_a_conquest and self.quest.prize is None

    def judge(self, game: Game) -> None:
        if self.quest.is_a_conquest:
            _check_taken(game, self.quest)
            self.approve(game)
        else:
            self._venture(game)

    def _venture(self, game: Game) -> None:
        paid = spend(game, self.domain, _outlay(game, self.quest), "Fitting out a party")
        game.tell(self.asker, Ventured(self.domain, changes=paid))
        self.strike_from_sheet(game)
        if succeeded := attempt_succeeds(game, self.domain):
            won = [_open_route(game, self.domain)] if self.quest.opens_trade else []
            complete(game, self.quest, won=won)
        else:
            _lose(game, self.quest, expired=False)
        _risk_discovery(game, self.quest, succeeded=succeeded)
