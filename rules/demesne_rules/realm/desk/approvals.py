"""Which events wait for the DM, and the record of those that did not."""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from demesne_rules.engine.audience import DM, DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Event, Matter, Stage, ask_dm
from demesne_rules.engine.model import Entity, PublicEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import counted, folded
from demesne_rules.engine.world import World
from demesne_rules.realm.npc.temperaments import is_bot_ruled

ASK, AUTOMATIC, WEIGHTY = "ask", "automatic", "weighty"
MOST_HOURS = 30 * 24
RECORD_LIMIT = 200

_WORDS = {"ask": ASK, "manual": ASK, "auto": AUTOMATIC, "automatic": AUTOMATIC}
_HOURS = {"h": 1, "hr": 1, "hour": 1, "d": 24, "day": 24, "w": 168, "week": 168}
_DELAY = re.compile(r"(?:auto(?:matic)?,? )?(?:after )?(\d{1,6}|an?|one)[ -]?([a-z]+?)s?")


def _read_policy(typed: object) -> str:
    text = folded(str(typed))
    if text in _WORDS:
        return _WORDS[text]
    match = _DELAY.fullmatch(text)
    if match is None or match[2] not in _HOURS:
        raise ValueError("say ask, automatic, or a wait in whole hours or days, such as 24 hours")
    hours = (int(match[1]) if match[1].isdigit() else 1) * _HOURS[match[2]]
    if not 1 <= hours <= MOST_HOURS:
        raise ValueError(f"a wait is from 1 hour to {MOST_HOURS // 24} days")
    return f"after {counted(hours, 'hour')}"


Policy = Annotated[str, BeforeValidator(_read_policy)]
"""`ask`, `automatic` or `after 24 hours`."""


def _read_sifting_policy(typed: object) -> str:
    if folded(str(typed)) == WEIGHTY:
        return WEIGHTY
    try:
        return _read_policy(typed)
    except ValueError as error:
        raise ValueError(f"{error}; or say {WEIGHTY}") from None


SiftingPolicy = Annotated[str, BeforeValidator(_read_sifting_policy)]
"""A `Policy`, or `weighty`: an event that is routine publishes itself, and any other waits."""


def _about(events: str) -> str:
    return f"{events}: ask the DM, automatic, or after N hours."


class ApprovalSettings(PublicEntity, tag="approval.settings"):
    all_automatic: bool = Field(
        False, description="Play with no DM: all is ruled at once, but for a player's own words."
    )
    attempts_in_6: int = Field(
        3, ge=0, le=6, description="With no DM, the chance in 6 that a parley or a quest succeeds."
    )
    encounters: SiftingPolicy = Field(
        WEIGHTY,
        description="Reports and visitors: weighty (only those wait), ask, automatic, or after N "
        "hours.",
    )
    dominion_events: Policy = Field(ASK, description=_about("The year's events in a dominion"))
    confidence_check: Policy = Field(AUTOMATIC, description=_about("The year-end check"))
    threats: Policy = Field(ASK, description=_about("Threats to a fort"))
    crises: Policy = Field(ASK, description=_about("Crises at a fort"))
    hunger: Policy = Field(ASK, description=_about("A starving force's losses"))
    weather: Policy = Field(AUTOMATIC, description=_about("Winter's weather"))
    plague: Policy = Field(AUTOMATIC, description=_about("Outbreaks of plague"))
    harvest: Policy = Field(AUTOMATIC, description=_about("Spring's harvest"))
    revolts: Policy = Field(AUTOMATIC, description=_about("Fall's revolts"))
    battles: Policy = Field(ASK, description=_about("Battles of a player's domain with another"))
    npc_battles: Policy = Field(AUTOMATIC, description=_about("Battles with no player in them"))
    npc_wars: Policy = Field(ASK, description=_about("The bot's rulers turning on a player"))
    npc_events: Policy = Field(AUTOMATIC, description=_about("Events in a domain ruled by the bot"))
    skirmishes: Policy = Field(AUTOMATIC, description=_about("Fights with monsters and rebels"))


_USUAL = ApprovalSettings()

APPROVALS = Slot[Sequence[str]]()
"""The approval settings that govern a system's events, and so are offered while it is on."""


class Publication(NamedTuple):
    turn: int
    week: int
    policy: str
    title: str


class Published(Entity, tag="approval.published"):
    """The latest events that took effect without the DM, oldest first."""

    events: tuple[Publication, ...] = ()


class PublishedThisTurn(Fact):
    events: Sequence[Publication]


class NotPublished(Fact):
    event: str
    """Its title."""
    refusal: Refusal


def has_no_dm(world: World) -> bool:
    return world.one(ApprovalSettings).all_automatic


def attempt_succeeds(game: Game, domain: DomainId) -> bool:
    """The die that stands in for the DM's judgement."""
    roll = game.roll("d6", "desk.attempt", domain)
    return roll.total <= game.one(ApprovalSettings).attempts_in_6


def needs_no_dm(world: World, domain: DomainId) -> bool:
    """Whether its events and requests pass by themselves, whatever the settings for players say."""
    return is_bot_ruled(world, domain) and world.one(ApprovalSettings).npc_events == AUTOMATIC


def _setting_for(world: World, event: Event) -> str | None:
    policy, domain = event.governed_by(world), event.befalls()
    return "npc_events" if policy and domain and is_bot_ruled(world, domain) else policy


def _policy_of(world: World, event: Event) -> str:
    if (policy := _setting_for(world, event)) is None or event.gap(world):
        return ASK
    chosen = AUTOMATIC if has_no_dm(world) else str(getattr(world.one(ApprovalSettings), policy))
    if chosen == WEIGHTY:
        return AUTOMATIC if event.is_routine(world) else ASK
    return chosen


def hours_until_automatic(world: World, matter: Matter) -> int | None:
    """How long an open event waits on the desk before it is approved, if it ever is."""
    if matter.stage is not Stage.EVENT or not isinstance(matter.question, Event):
        return None
    policy = _policy_of(world, matter.question)
    return None if policy in (ASK, AUTOMATIC) else int(policy.split()[1])


def holding_up_the_turn(world: World) -> list[Matter]:
    """The open events on which the next turn's rolls depend."""
    events = world.where(Matter, "stage", Stage.EVENT)
    return [m for m in events if isinstance(m.question, Event) and m.question.holds_up_the_turn]


def is_automatic(game: Game, event: Event) -> bool:
    return not game.called_for and _policy_of(game, event) == AUTOMATIC


def propose(game: Game, event: Event) -> bool:
    """Publish it if its policy allows and nothing stands in the way, or else ask the DM.

    Returns whether it is settled.
    """
    if (
        (domain := event.befalls())
        and needs_no_dm(game, domain)
        and not game.called_for
        and event.gap(game)
    ):
        # The DM would be inventing it for nobody.
        event.veto(game)
        return True
    if not is_automatic(game, event):
        ask_dm(game, event)
        return False
    try:
        with game.attempt():
            note_published(game, event)
            event.approve(game)
    except Refusal as refusal:
        game.tell(DM, NotPublished(event.title(game), refusal))
        ask_dm(game, event)
        return False
    return True


def note_published(game: Game, event: Event) -> None:
    entry = Publication(game.turn, game.week, _setting_for(game, event) or "", event.title(game))
    record = game.one(Published)
    game.put(record.with_(events=(*record.events, entry)[-RECORD_LIMIT:]))


def report_published(game: Game) -> None:
    """At a turn's end. The seasons' own news is left out: the DM reads that in the chronicle."""
    turn = game.turn
    events = [
        each
        for each in game.one(Published).events
        if each.turn == turn and getattr(_USUAL, each.policy, ASK) != AUTOMATIC
    ]
    if events:
        game.tell(DM, PublishedThisTurn(events))
