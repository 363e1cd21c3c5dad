"""Sharing the rule of a domain with other players, and giving it up."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.engine.audience import DM, EVERYONE, Audience, DomainId, UserId, court, player
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter, Request, ask_dm, waiting, withdraw
from demesne_rules.engine.orders import DmOrder, Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import listed, named
from demesne_rules.engine.world import World
from demesne_rules.realm import ways_out
from demesne_rules.realm.desk.standing import Absence
from demesne_rules.realm.domains.domains import Domain, still_standing
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.domains.unfinished import DROP, drop_all, unfinished_of
from demesne_rules.realm.signals import Acceded

RULER_LIMIT = 12


class WouldInvite(DomainFact):
    guest: str


class Invited(DomainFact):
    pass


class RulerJoined(DomainFact):
    guest: str
    note: str


class WouldLeave(DomainFact):
    leaver: str
    is_last: bool


class RulerSteppedDown(DomainFact):
    leaver: str
    is_last: bool


class WouldHandOver(DomainFact):
    heir: str
    ousts_players: bool
    to_a_player: bool


class RuleTakenUp(DomainFact):
    pass


class HandedOver(DomainFact):
    heir: str


class WouldPart(DomainFact):
    """A warning of a change of rulers, with what they have set going."""

    warning: Fact
    pending: Sequence[tuple[str, str]]
    lasting: Sequence[tuple[str, str]]


class Invite(RulerOrder, tag="invite"):
    user: UserId
    guest: str = Field(max_length=100)
    """The invited player's own name."""

    def rule(self, game: Game, domain: Domain) -> str:
        invited = [each.user for each in waiting(game, Invitation) if each.domain == domain.id]
        if self.user in domain.players:
            raise Refusal(f"{self.guest} already rules {domain.name}.")
        if self.user in invited:
            raise Refusal(f"{self.guest} is already invited.", ways_out.JOIN)
        if len(domain.players) + len(invited) >= RULER_LIMIT:
            raise Refusal(f"A domain has at most {RULER_LIMIT} rulers, counting those invited.")
        game.confirm(WouldInvite(domain.id, self.guest))
        ask_dm(game, Invitation(domain=domain.id, user=self.user, guest=self.guest))
        game.tell(player(self.user), Invited(domain.id))
        return f"{self.guest} is invited to {domain.name}, and has been told how to accept."


class Invitation(Request, tag="invitation"):
    is_an_order = False

    domain: DomainId
    user: UserId
    guest: str

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to share the rule with {self.guest}"

    def gap(self, world: World) -> str:
        return f"It is for {self.guest} to answer. {ways_out.JOIN}"

    def approve(self, game: Game) -> None:
        domain = game.get(Domain, self.domain)
        game.put(domain.with_(players=tuple(dict.fromkeys((*domain.players, self.user)))))
        game.log(domain.id, f"{self.guest} now shares the rule of {domain.name}.")
        game.tell(self.asker, RulerJoined(domain.id, self.guest, self.note))


class Join(Order, tag="join"):
    name: str | None = None

    def carry_out(self, game: Game) -> str:
        offers = {
            matter.question.domain: (matter, matter.question)
            for matter in game.all(Matter)
            if isinstance(matter.question, Invitation) and matter.question.user == game.actor.user
        }
        hosts = [game.get(Domain, domain) for domain in offers]
        if not hosts:
            raise Refusal("Nobody has invited you.", ways_out.INVITE)
        if self.name is None and len(hosts) > 1:
            raise Refusal(f"Which domain? Give its name: {listed((d.name for d in hosts), 'or')}.")
        host = named(hosts, self.name or hosts[0].name, "domain that has invited you")
        matter, invitation = offers[host.id]
        game.remove(matter)
        game.trail.verdicts[matter.id] = "Accepted"
        invitation.approve(game)
        return f"{invitation.guest} now shares the rule of {host.name}."


class Leave(RulerOrder, tag="leave"):
    after_the_end = True

    user: UserId
    leaver: str = Field(max_length=100)
    drop_pending: bool = False

    def alternative(self) -> "Leave":
        return self.with_(drop_pending=True)

    def rule(self, game: Game, domain: Domain) -> str:
        if self.user != game.actor.user and not game.actor.is_dm:
            raise Refusal("Only a DM can remove another ruler.")
        if self.user not in domain.players:
            raise Refusal(f"{self.leaver} does not rule {domain.name}.")
        rest = tuple(user for user in domain.players if user != self.user)
        warning = WouldLeave(domain.id, self.leaver, is_last=not rest)
        if rest:
            game.confirm(warning)
        else:
            confirm_parting(game, domain, warning, drop=self.drop_pending)
        set_rulers(game, domain, rest)
        for audience in (court(domain.id), DM) if rest else (EVERYONE,):
            game.tell(audience, RulerSteppedDown(domain.id, self.leaver, is_last=not rest))
        return f"{self.leaver} no longer rules {domain.name}."


class HandOver(DmOrder, tag="hand-over"):
    """A change of player, which is no event in the game."""

    after_the_end = True

    domain: str
    user: UserId | None = None
    heir: str = Field("the DM", max_length=100)
    drop_pending: bool = False

    def alternative(self) -> "HandOver":
        return self.with_(drop_pending=True)

    def decree(self, game: Game) -> str:
        domain = still_standing(named(game.all(Domain), self.domain, "domain"))
        rulers = () if self.user is None else (self.user,)
        if domain.players == rulers:
            raise Refusal(f"{domain.name} is already in the hands of {self.heir}.")
        ousted = set(domain.players) - set(rulers)
        warning = WouldHandOver(domain.id, self.heir, bool(ousted), to_a_player=bool(rulers))
        confirm_parting(game, domain, warning, drop=self.drop_pending)
        set_rulers(game, domain, ())
        set_rulers(game, domain, rulers)
        if rulers:
            game.signal(Acceded(domain.id))
            game.tell(court(domain.id), RuleTakenUp(domain.id))
        news = f"{domain.name} is now in the hands of {self.heir}."
        game.log(domain.id, news)
        game.tell(EVERYONE, HandedOver(domain.id, self.heir))
        return news


def confirm_parting(game: Game, domain: Domain, warning: Fact, *, drop: bool) -> None:
    unfinished = unfinished_of(game, domain.id)
    pending = [(each.what, each.detail) for each in unfinished if each.drop]
    lasting = [(each.what, each.detail) for each in unfinished if not each.drop]
    game.confirm(WouldPart(domain.id, warning, pending, lasting), DROP if pending else "")
    if drop:
        drop_all(game, domain.id, unfinished)


def set_rulers(game: Game, domain: Domain, rulers: tuple[UserId, ...]) -> None:
    """With the last ruler go their absence and their invitations, which would let others in."""
    game.put(domain.with_(players=rulers))
    if not rulers:
        game.set(Absence, domain.id, None)
        withdraw(game, lambda q: isinstance(q, Invitation) and q.domain == domain.id)
