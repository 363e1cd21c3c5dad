"""Sharing the rule of a domain with other players, and giving it up."""

from dataclasses import replace

from pydantic import Field

from demesne_rules.engine.audience import DM, EVERYONE, Audience, DomainId, UserId, court, player
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter, Request, ask_dm, waiting, withdraw
from demesne_rules.engine.orders import DmOrder, Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import listed, named
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import Absence
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.domains.unfinished import DROP, drop_all, listing, unfinished_of
from demesne_rules.realm.signals import Acceded

RULER_LIMIT = 12


class Invite(RulerOrder, tag="invite"):
    user: UserId
    guest: str = Field(max_length=100)
    """The invited player's own name."""

    def rule(self, game: Game, domain: Domain) -> str:
        invited = [each.user for each in waiting(game, Invitation) if each.domain == domain.id]
        if self.user in domain.players:
            raise Refusal(f"{self.guest} already rules {domain.name}.")
        if self.user in invited:
            raise Refusal(f"{self.guest} is already invited, and can type /domain join.")
        if len(domain.players) + len(invited) >= RULER_LIMIT:
            raise Refusal(f"A domain has at most {RULER_LIMIT} rulers, counting those invited.")
        text = "They will read all that this court has been told, and can give any order."
        game.confirm(Report(f"Share {domain.name} with {self.guest}?", text))
        ask_dm(game, Invitation(domain=domain.id, user=self.user, guest=self.guest))
        text = "To accept, type /domain join on the campaign's server within two turns."
        game.tell(player(self.user), Report(f"You are invited to rule {domain.name}", text))
        return f"{self.guest} is invited to {domain.name}, and can accept with /domain join."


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

    def present(self, world: World) -> Report:
        text = f"{self.guest} is invited. They can accept it themselves, or you can answer."
        return Report(f"Another ruler for {name_of(world, self.domain)}", text)

    def gap(self, world: World) -> str:
        return f"It is for {self.guest} to accept, with /domain join."

    def approve(self, game: Game) -> None:
        domain = game.get(Domain, self.domain)
        game.put(domain.with_(players=tuple(dict.fromkeys((*domain.players, self.user)))))
        news = f"{self.guest} now shares the rule of {domain.name}."
        game.log(domain.id, news)
        game.tell(self.asker, Report("A new ruler", f"{news} {self.note}".strip(), tone="good"))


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
            raise Refusal("Nobody has invited you. A ruler can, with /domain invite.")
        if self.name is None and len(hosts) > 1:
            raise Refusal(f"Which domain? Give its name: {listed((d.name for d in hosts), 'or')}.")
        host = named(hosts, self.name or hosts[0].name, "domain that has invited you")
        matter, invitation = offers[host.id]
        game.remove(matter)
        game.trail.verdicts[matter.id] = "Accepted"
        invitation.approve(game)
        return f"{invitation.guest} now shares the rule of {host.name}."


class Leave(RulerOrder, tag="leave"):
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
        fate = (
            "Its other rulers carry on." if rest else "The DM runs it until a player asks for it."
        )
        warning = Report(f"End {self.leaver}'s rule of {domain.name}?", fate, tone="bad")
        if rest:
            game.confirm(warning)
        else:
            confirm_parting(game, domain, warning, drop=self.drop_pending)
        set_rulers(game, domain, rest)
        news = f"{self.leaver} no longer rules {domain.name}."
        for audience in (court(domain.id), DM) if rest else (EVERYONE,):
            game.tell(audience, Report("A ruler steps down", f"{news} {fate}"))
        return news


class HandOver(DmOrder, tag="hand-over"):
    """A change of player, which is no event in the game."""

    domain: str
    user: UserId | None = None
    heir: str = Field("the DM", max_length=100)
    drop_pending: bool = False

    def alternative(self) -> "HandOver":
        return self.with_(drop_pending=True)

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        rulers = () if self.user is None else (self.user,)
        if domain.players == rulers:
            raise Refusal(f"{domain.name} is already in the hands of {self.heir}.")
        effects = []
        if set(domain.players) - set(rulers):
            effects.append("Its present rulers lose its court, and their invitations lapse.")
        if rulers:
            effects.append(f"{self.heir} will read all that the court has been told.")
        text = " ".join([*effects, "Its ruler in the game stays the same."])
        warning = Report(f"Hand {domain.name} to {self.heir}?", text)
        confirm_parting(game, domain, warning, drop=self.drop_pending)
        set_rulers(game, domain, ())
        set_rulers(game, domain, rulers)
        if rulers:
            game.signal(Acceded(domain.id))
            text = "/inbox shows what waits, /domain sheet how things stand, and /help your orders."
            game.tell(court(domain.id), Report(f"You rule {domain.name}", text, pings=True))
        news = f"{domain.name} is now in the hands of {self.heir}."
        game.log(domain.id, news)
        game.tell(EVERYONE, Report(f"{domain.name} changes hands", news))
        return news


def confirm_parting(game: Game, domain: Domain, warning: Report, *, drop: bool) -> None:
    unfinished = unfinished_of(game, domain.id)
    alternative = DROP if any(each.drop for each in unfinished) else ""
    game.confirm(replace(warning, sections=listing(unfinished)), alternative)
    if drop:
        drop_all(game, domain.id, unfinished)


def set_rulers(game: Game, domain: Domain, rulers: tuple[UserId, ...]) -> None:
    """With the last ruler go their absence and their invitations, which would let others in."""
    game.put(domain.with_(players=rulers))
    if not rulers:
        game.set(Absence, domain.id, None)
        withdraw(game, lambda q: isinstance(q, Invitation) and q.domain == domain.id)
