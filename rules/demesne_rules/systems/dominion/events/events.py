"""A dominion event, from the DM's desk to the ruler's answer."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact, Sight
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Decision, Event, Option, Request, ask_dm, ask_ruler
from demesne_rules.engine.model import Packed
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.incidents.effects import Effect, Loss, apply_all
from demesne_rules.realm.land.grid import HexId
from demesne_rules.systems.dominion.confidence.checks import check_now
from demesne_rules.systems.dominion.confidence.score import band_of
from demesne_rules.systems.dominion.events.effects import ConfidenceItem, SpyRing
from demesne_rules.systems.dominion.events.odds import (
    chances,
    check_possible,
    draw_weighted,
    regions_for,
)
from demesne_rules.systems.dominion.events.rolls import roll_effect
from demesne_rules.systems.dominion.settings import DominionSettings, Points
from demesne_rules.systems.dominion.tables import DominionTables, EventRow

ACT = Option("act", "Give orders…", needs_words=True)
LET_BE = Option("let-be", "Let it be")


class EventHappened(DomainFact):
    name: str
    story: str
    effect: Effect | None


class DisasterKnown(DomainFact):
    """What the whole campaign hears."""

    name: str
    words: str
    """The DM's own, if there are any."""


class EventSeen(Sight):
    name: str


class ResponseRuledOn(DomainFact):
    title: str
    words: str


class DominionEvent(Event, tag="dominion.event"):
    policy = "dominion_events"

    domain: DomainId
    name: str
    wording: str
    points: Points = Field(title="Confidence")
    effect: Packed[Effect] | None = Field(None, title="Effect")
    rolls: tuple[Roll, ...] = ()
    place: HexId | None = None
    certain: bool = False
    """No die chose its kind, so a reroll keeps that."""

    def befalls(self) -> DomainId:
        return self.domain

    def row(self, world: World) -> EventRow:
        return world.tables(DominionTables).event(self.name)

    def title(self, world: World) -> str:
        return f"{self.name} in {name_of(world, self.domain)}"

    def story(self, world: World) -> str:
        return self.wording

    def headline(self, world: World) -> str:
        return self.title(world)

    def phrases(self, world: World) -> dict[str, str]:
        return self.effect.phrases if self.effect else {}

    def amended(self, game: Game) -> Self:
        """A die is shown only while it explains the loss."""
        moot = self.effect.overruled() if isinstance(self.effect, Loss) else ()
        return self.with_(rolls=tuple(roll for roll in self.rolls if roll not in moot))

    def reroll(self, game: Game) -> "DominionEvent":
        if self.certain:
            return roll_event(game, self.domain, self.row(game), certain=True)
        odds = [
            (row, chance) for row, chance in chances(game, self.domain) if row.name != self.name
        ]
        return roll_event(game, self.domain, draw_weighted(game, self.domain, odds))

    def approve(self, game: Game) -> None:
        row, title, domain = self.row(game), self.title(game), self.domain
        effect = self.effect.foreseen(game, domain) if self.effect else None
        changes = effect.apply(game, domain, self.name) if effect else []
        if isinstance(effect, SpyRing):
            if self.points:
                raise Refusal("A change in confidence would give the spies away. Set it to 0.")
            return
        changes += ConfidenceItem(points=self.points).apply(game, domain, self.name)
        game.log(domain, f"{title}.")
        story = self.told(game)
        if row.asks:
            asked = Response(
                domain=domain, title=title, text=story, effect=effect, changes=tuple(changes)
            )
            ask_ruler(game, asked)
        else:
            fact = EventHappened(
                domain,
                self.name,
                story,
                effect,
                place=self.place,
                changes=changes,
                rolls=self.rolls,
            )
            game.tell(court(domain), fact)
        if row.kind == "disaster":
            game.tell(EVERYONE, DisasterKnown(domain, self.name, self.words))
            check_now(game, domain, self.name.lower())
        elif not self.words:
            # The DM's own story may be nothing like what its name suggests.
            game.let_be_seen(EventSeen(domain, self.name, place=self.place))


def roll_event(
    game: Game, domain: DomainId, row: EventRow, *, certain: bool = False
) -> DominionEvent:
    check_possible(game, domain, row)
    region = game.pick(regions_for(game, domain, row.needs), "dominion.event_region", domain)
    effect, rolls = roll_effect(game, domain, row, region)
    place = f"hex {region.seat}" if region.unnamed else region.name
    settings = game.one(DominionSettings)
    points = {"disaster": settings.disaster, "bad": settings.bad_event, "good": settings.good_event}
    return DominionEvent(
        domain=domain,
        name=row.name,
        wording=deal(game, court(domain), row.news, secretly=True).format(region=place),
        points=points.get(row.kind or "", 0),
        effect=effect,
        rolls=(*game.table_rolls, *rolls),
        place=region.seat,
        certain=certain,
    )


def propose_lawlessness(game: Game) -> None:
    for domain in game.all(Domain):
        if band_of(game, domain.id).lawless and regions_for(game, domain.id, None):
            lawless = game.tables(DominionTables).lawless
            propose(game, roll_event(game, domain.id, lawless, certain=True))


class Response(Decision, tag="dominion.quandary"):
    """An event that has taken effect, and leaves the ruler something to do about it."""

    title: str
    text: str
    effect: Packed[Effect] | None = None
    changes: tuple[Change, ...] = ()

    def headline(self, world: World) -> str:
        return self.title

    def options(self, world: World) -> Sequence[Option]:
        return ACT, LET_BE

    def default(self, world: World) -> Option:
        return LET_BE

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == ACT.id:
            ask_dm(game, ResponseRuling(domain=self.domain, title=self.title, orders=words))


class ResponseRuling(Request, tag="dominion.handling"):
    domain: DomainId
    title: str
    orders: str
    points: Points = Field(0, title="Confidence")
    harm: Loss = Field(Loss(people=0, coin=0, services=0), title="Cost")

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to act on “{self.title}”"

    def gap(self, world: World) -> str:
        answered = self.note or self.points or not self.harm.is_nothing
        return "" if answered else "It needs an answer of its own."

    def approve(self, game: Game) -> None:
        effects = self.harm, ConfidenceItem(points=self.points)
        changes = apply_all(game, self.domain, self.title, effects)
        game.tell(self.asker, ResponseRuledOn(self.domain, self.title, self.note, changes=changes))
