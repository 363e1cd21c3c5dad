"""A dominion event, from the DM's desk to the ruler's answer."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Decision, Event, Option, Request, ask_dm, ask_ruler
from demesne_rules.engine.model import Packed
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Tone
from demesne_rules.engine.words.text import counted, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.systems.dominion.confidence.checks import check_now
from demesne_rules.systems.dominion.confidence.score import adjust, band_of
from demesne_rules.systems.dominion.events.effects import Ambush, Effect, Harm, Loss, SpyRing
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

_TONES: dict[str | None, Tone] = {"disaster": "bad", "bad": "bad", "good": "good", None: "plain"}


class Happening(Event, tag="dominion.event"):
    policy = "dominion_events"

    domain: DomainId
    name: str
    wording: str
    points: Points = Field(title="Confidence")
    effect: Packed[Effect] | None = Field(None, title="Effect")
    rolls: tuple[Roll, ...] = ()
    certain: bool = False
    """No die chose its kind, so a reroll keeps that."""

    def row(self, world: World) -> EventRow:
        return world.tables(DominionTables).event(self.name)

    def title(self, world: World) -> str:
        return f"{self.name} in {name_of(world, self.domain)}"

    def story(self, world: World) -> str:
        return self.wording

    def phrases(self, world: World) -> dict[str, str]:
        if isinstance(self.effect, Harm):
            return {"people": counted(self.effect.people, "person", "people")}
        if isinstance(self.effect, Ambush):
            return {"troops": counted(self.effect.troops, "troop")}
        return {}

    def present(self, world: World) -> Report:
        row = self.row(world)
        lines = self.effect.describe(world, self.domain) if self.effect else []
        if self.points or row.kind == "disaster":
            lines.append(
                Line("Confidence", signed(self.points), "and a check" * (row.kind == "disaster"))
            )
        if row.asks:
            lines.append(Line("The ruler is then asked what they do."))
        return Report(self.title(world), self.told(world), lines, (), self.rolls, _TONES[row.kind])

    def amended(self, game: Game) -> Self:
        """A die is shown only while it explains the loss."""
        moot = self.effect.overruled() if isinstance(self.effect, Loss) else ()
        return self.with_(rolls=tuple(roll for roll in self.rolls if roll not in moot))

    def reroll(self, game: Game) -> "Happening":
        if self.certain:
            return happening(game, self.domain, self.row(game), certain=True)
        odds = [
            (row, chance) for row, chance in chances(game, self.domain) if row.name != self.name
        ]
        return happening(game, self.domain, draw_weighted(game, self.domain, odds))

    def approve(self, game: Game) -> None:
        row, title = self.row(game), self.title(game)
        lines = self.effect.apply(game, self.domain, self.name) if self.effect else []
        if isinstance(self.effect, SpyRing):
            if self.points:
                raise Refusal("A change in confidence would give the spies away. Set it to 0.")
            return
        if self.points:
            lines.append(adjust(game, self.domain, self.points, self.name).line())
        game.log(self.domain, f"{title}.")
        report = Report(title, self.told(game), lines, (), self.rolls, _TONES[row.kind])
        if row.asks:
            ask_ruler(
                game, Quandary(domain=self.domain, title=title, text=report.text, lines=lines)
            )
        else:
            game.tell(court(self.domain), report)
        if row.kind == "disaster":
            news = self.words or "Word of the disaster runs along every road."
            game.tell(EVERYONE, Report(title, news, tone="bad"))
            check_now(game, self.domain, self.name.lower())


def happening(game: Game, domain: DomainId, row: EventRow, *, certain: bool = False) -> Happening:
    check_possible(game, domain, row)
    region = game.pick(regions_for(game, domain, row.needs), "dominion.event_region", domain)
    effect, rolls = roll_effect(game, domain, row, region)
    place = f"the country of hex {region.seat}" if region.unnamed else region.name
    settings = game.one(DominionSettings)
    points = {"disaster": settings.disaster, "bad": settings.bad_event, "good": settings.good_event}
    return Happening(
        domain=domain,
        name=row.name,
        wording=game.pick(row.news, "dominion.event_words", domain).format(region=place),
        points=points.get(row.kind or "", 0),
        effect=effect,
        rolls=(*game.table_rolls, *rolls),
        certain=certain,
    )


def propose_lawlessness(game: Game) -> None:
    for domain in game.all(Domain):
        if band_of(game, domain.id).lawless and regions_for(game, domain.id, None):
            lawless = game.tables(DominionTables).lawless
            propose(game, happening(game, domain.id, lawless, certain=True))


class Quandary(Decision, tag="dominion.quandary"):
    """An event that has taken effect, and leaves the ruler something to do about it."""

    title: str
    text: str
    lines: tuple[Line, ...]

    def present(self, world: World) -> Report:
        return Report(self.title, self.text, self.lines)

    def options(self, world: World) -> Sequence[Option]:
        return ACT, LET_BE

    def default(self, world: World) -> Option:
        return LET_BE

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == ACT.id:
            ask_dm(game, Handling(domain=self.domain, title=self.title, orders=words))


class Handling(Request, tag="dominion.handling"):
    domain: DomainId
    title: str
    orders: str
    points: Points = Field(0, title="Confidence")
    harm: Harm = Field(Harm(), title="Cost")

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to act on “{self.title}”"

    def present(self, world: World) -> Report:
        lines = self.harm.describe(world, self.domain)
        lines += [Line("Confidence", signed(self.points))] if self.points else []
        lines.append(Line("Edit to say what comes of it, then approve."))
        return Report(f"Ruling: {self.title}", f"The orders: {self.orders}", lines)

    def gap(self, world: World) -> str:
        answered = self.note or self.points or self.harm != Harm()
        return "" if answered else "It needs an answer of its own."

    def approve(self, game: Game) -> None:
        lines = self.harm.apply(game, self.domain, self.title)
        if self.points:
            lines.append(adjust(game, self.domain, self.points, self.title).line())
        game.tell(
            self.asker, Report(self.title, self.note or "Your orders are carried out.", lines)
        )
