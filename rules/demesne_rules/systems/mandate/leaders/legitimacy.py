"""Appointing leaders, and which sorcerer holds the mandate."""

from collections.abc import Mapping

from pydantic import Field

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.words.text import Name, named, namesake, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.actions.pools import Throw, throw
from demesne_rules.systems.mandate.leaders.leaders import (
    ARTIFACT,
    EXCELLENCIES,
    MDV,
    MOTES,
    OWN_ATTRIBUTES,
    OWN_TRAITS,
    STANDING,
    Leader,
    Right,
    holder_of,
    leader_named,
    leaders_of,
    legitimate_sorcerer,
)
from demesne_rules.systems.mandate.nations.nations import Nation, magnitude, nation_named, sheet_of
from demesne_rules.systems.mandate.nations.traits import (
    CULTURE,
    LIMIT,
    VIRTUES,
    TraitList,
    check_rating,
    items,
    one_of,
    read_ratings,
)
from demesne_rules.systems.mandate.rounds.agendas import ANY, OfANation, agenda_of, drop_requests
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import Entry, MandateTables

_MOST_LEADERS = 12
_MORTAL_DOTS = 5
_MOST_DOTS = {MOTES: 999, MDV: 50, ARTIFACT: 7}


class LeaderRecorded(DomainFact):
    leader: Leader
    note: str


class LeaderToBeDismissed(DomainFact):
    name: str


class LegitimacyRolled(DomainFact):
    holder: str | None
    needed: int
    throws: Mapping[str, Throw]


class LegitimacyGranted(DomainFact):
    holder: str | None


def most_dots(trait: str) -> int:
    return _MOST_DOTS.get(trait, 10)


class Appointment(OfANation, Request, tag="mandate.appointment"):
    name: Name
    traits: TraitList
    excellencies: TraitList
    curse: str

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to record {self.name} as a leader"

    def judge(self, game: Game) -> None:
        demand(not leaders_of(game, self.domain), "With no DM, a nation records only one leader.")
        leader = self.leader(game)
        demand(not leader.sorcerer, "With no DM, a leader is a savant at most.")
        demand(
            not leader.excellencies and max(leader.traits.values()) <= _MORTAL_DOTS,
            f"With no DM, a leader is a mortal: no Excellency, and no trait above {_MORTAL_DOTS}.",
        )
        self.approve(game)

    def leader(self, world: World) -> Leader:
        """What is not given stays as it was recorded before."""
        blank = Leader(domain=self.domain, name=self.name, sorcerer=False, traits={})
        old = namesake(leaders_of(world, self.domain), self.name) or blank
        traits = old.traits | read_ratings(self.traits, (*OWN_TRAITS, LIMIT))
        for trait, rating in traits.items():
            check_rating(trait, rating, 0, most_dots(trait))
        limit = traits.pop(LIMIT, old.limit)
        needed = world.tables(MandateTables).leaders
        best = sorted((traits.get(each, 0) for each in STANDING), reverse=True)
        sorcerer = sum(best[:3]) >= needed.sorcerer
        demand(
            sorcerer or sum(best[:2]) >= needed.savant,
            f"A savant has {needed.savant} dots in two of {', '.join(STANDING)}, and a sorcerer "
            f"{needed.sorcerer} in three. List them in traits, such as Backing 4, Influence 4.",
        )
        known = (one_of(EXCELLENCIES, each, "Excellency") for each in items(self.excellencies))
        return old.with_(
            traits=traits,
            limit=limit,
            sorcerer=sorcerer,
            legitimate=old.legitimate and sorcerer,
            granted=old.granted and sorcerer,
            excellencies=tuple(dict.fromkeys(known)) or old.excellencies,
            curse=one_of(VIRTUES, self.curse, "Virtue") if self.curse else old.curse,
        )

    def approve(self, game: Game) -> None:
        sheet_of(game, game.get(Domain, self.domain))
        leader = self.leader(game)
        new = game.find(Leader, leader.key) is None
        room = len(leaders_of(game, self.domain)) < _MOST_LEADERS
        demand(room or not new, f"A nation has at most {_MOST_LEADERS} leaders.")
        game.put(leader)
        game.tell(self.asker, LeaderRecorded(self.domain, leader, self.note))
        if new and not legitimate_sorcerer(game, self.domain):
            _contend(game, self.domain, [leader])


class RecordLeader(RulerOrder, tag="mandate-leader"):
    name: Name
    traits: TraitList = ""
    excellencies: TraitList = ""
    curse: str = Field("", max_length=60)
    dismiss: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        sheet_of(game, domain)
        if self.dismiss:
            leader = leader_named(game, domain.id, self.name)
            game.confirm(LeaderToBeDismissed(domain.id, leader.name))
            oust(game, leader)
            return f"{leader.name} no longer leads {domain.name}."
        terms = self.model_dump(include={"name", "traits", "excellencies", "curse"})
        request = Appointment(domain=domain.id, **terms)
        rank = request.leader(game).rank
        if game.actor.is_dm:
            request.approve(game)
            return f"{self.name} is {with_article(rank)} of {domain.name}."
        asked = [each for each in waiting(game, Appointment) if each.domain == domain.id]
        demand(len(asked) < _MOST_LEADERS, "Let the DM answer your earlier requests first.")
        ask_dm(game, request)
        return f"The record of {self.name}, {with_article(rank)}, is on the DM's desk."


def oust(game: Game, leader: Leader) -> None:
    """The actions that they were to lead go ahead without them."""
    game.remove(leader)
    agenda = agenda_of(game, leader.domain)
    for plan in agenda.plans:
        if plan.lead and plan.lead.leader == leader.name:
            agenda = game.put(agenda.replacing(plan.with_(lead=None)))
            drop_requests(game, plan, "Its leader is gone")


def renew_leaders(game: Game, domain: DomainId) -> None:
    """A new round frees their motes. Legitimacy that the DM grants lasts until it is moved."""
    rolled = game.one(MandateSettings).legitimacy_roll
    for leader in leaders_of(game, domain):
        kept = leader.legitimate and (leader.granted or not rolled)
        game.put(leader.with_(used=(), led=0, committed=0, legitimate=kept))
    if not legitimate_sorcerer(game, domain):
        _contend(game, domain, leaders_of(game, domain))


def _needed_for_legitimacy(world: World, nation: Nation) -> int:
    needed = magnitude(world, nation.domain)
    if world.one(MandateSettings).legitimacy_willpower:
        needed += nation.most_willpower
    return max(1, needed)


def _contend(game: Game, domain: DomainId, leaders: list[Leader]) -> None:
    sorcerers = [leader for leader in leaders if leader.sorcerer]
    if not (sorcerers and game.one(MandateSettings).legitimacy_roll):
        return
    nation = game.get(Nation, domain)
    needed, throws = _needed_for_legitimacy(game, nation), {}
    for sorcerer in sorcerers:
        pool = max(map(sorcerer.rating, OWN_ATTRIBUTES[CULTURE])) + sorcerer.rating(nation.flaw)
        throws[sorcerer.name] = throw(game, pool, "legitimacy", sorcerer.key)
    best = max(dice.successes for dice in throws.values())
    winners = [each for each in sorcerers if throws[each.name].successes == best >= needed]
    holder = game.put(winners[0].with_(legitimate=True)).name if len(winners) == 1 else None
    game.tell(court(domain), LegitimacyRolled(domain, holder, needed, throws))


class GrantLegitimacy(DmOrder, tag="mandate-legitimacy"):
    nation: str
    leader: str | None = None
    revoke: bool = False

    def decree(self, game: Game) -> str:
        domain = nation_named(game, self.nation)
        holder = None if self.revoke else leader_named(game, domain, self.leader)
        demand(holder is None or holder.sorcerer, "Only a sorcerer can be legitimate.")
        for leader in leaders_of(game, domain):
            game.put(leader.with_(legitimate=leader == holder, granted=leader == holder))
        name = holder.name if holder else None
        game.tell(court(domain), LegitimacyGranted(domain, name))
        return f"{name or 'Nobody'} holds the mandate in {name_of(game, domain)}."


class Guard(RulerOrder, tag="mandate-guard"):
    """Hold the legitimate sorcerer's Virtue ready against an action or Event."""

    against: str | None = None
    stand_down: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        sheet_of(game, domain)
        agenda = agenda_of(game, domain.id)
        if self.stand_down:
            game.put(agenda.with_(guard=""))
            return "The nation's own Virtues will answer for it."
        leader = holder_of(game, domain.id, Right.VIRTUE)
        threat = self.against and named(threats(game), self.against, "threat").name
        game.put(agenda.with_(guard=threat or ANY))
        first = threat or "action or Event in which it is the higher"
        return f"The Virtue of {leader.name} will stand in against this round's first {first}."


def threats(world: World) -> list[Entry]:
    entries = world.tables(MandateTables).entries
    return [entry for entry in entries if entry.against and (entry.external or entry.event)]
