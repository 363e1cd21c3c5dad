"""Whether a world that came from a file hangs together, and can be played."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import get_args

from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import DM, REFEREE, DomainId, court
from demesne_rules.engine.calendar import YEAR, Clock, TurnLength
from demesne_rules.engine.dice import DiceSource
from demesne_rules.engine.game import Serial
from demesne_rules.engine.matters import Decision, Event, Matter, Request, Stage
from demesne_rules.engine.model import Entity
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import Charter, World
from demesne_rules.realm.desk.answers import Answer, ApproveAll, form_of, options_of
from demesne_rules.realm.desk.standing import default_of
from demesne_rules.realm.domains.corulers import RULER_LIMIT
from demesne_rules.realm.domains.domains import DOMAIN_LIMIT, Domain, Estate, lieges_of
from demesne_rules.realm.goals.campaign_end import CampaignEnd, Reopen
from demesne_rules.realm.land.grid import HEX_LIMIT, HexId
from demesne_rules.realm.land.hexes import Hex, Region, RegionId
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.views.chronicle.campaign_end import final_report
from demesne_rules.realm.views.chronicle.goals import every_goal
from demesne_rules.realm.views.sheet import domain_sheet

LAST_WEEK = 10_000 * YEAR

FOUNDATIONS = (Charter, Domain, Estate, Treasury, Hex, Region)
"""The kinds that other entities cannot do without."""

_QUESTIONS = {Stage.EVENT: Event, Stage.REQUEST: Request, Stage.DECISION: Decision}
SMALL = 1000
"""A world of up to so many entities is tried more thoroughly."""


def check_references(world: World) -> None:
    charter, clock = world.find(Charter), world.one(Clock)
    if charter is None or not set(charter.systems) <= {system.name for system in SYSTEMS}:
        raise Refusal("Its charter is missing, or names rules that I do not have.")
    if len(world.all(Domain)) > DOMAIN_LIMIT or len(world.all(Hex)) > HEX_LIMIT:
        raise Refusal(f"A campaign has at most {DOMAIN_LIMIT} domains and {HEX_LIMIT:,} hexes.")
    if max(clock.week, clock.turn) > LAST_WEEK:
        raise Refusal("Its date is out of all range.")
    check_entities(world, world)


def check_entities(world: World, entities: Iterable[Entity]) -> None:
    """That what these name is in the world."""
    for entity in entities:
        for kind, key in _needs(entity):
            if world.find(kind, key) is None:
                what = f"The {entity.tag} “{entity.key[:60]}”"
                raise Refusal(f"{what} needs the {kind.tag} “{key[:60]}”, which is missing.")
        if type(entity) is Domain:
            _check_domain(world, entity)
        elif type(entity) is Matter:
            _check_matter(world, entity)


def _needs(entity: Entity) -> list[tuple[type[Entity], str]]:
    """Its own fields only: what a question names may since have gone."""
    needs: list[tuple[type[Entity], str]] = []
    for name, kind in _references(type(entity)).items():
        if isinstance(value := getattr(entity, name), str):
            needs.append((kind, value))
        elif value is not None:
            needs += [(kind, key) for key in value]
    if type(entity) is Domain:
        needs += [(Estate, entity.id), (Treasury, entity.id)]
    return needs


@cache
def _references(kind: type[Entity]) -> Mapping[str, type[Entity]]:
    """The fields that hold ids, found by their types, with the kind that each names."""
    targets: dict[object, type[Entity]] = {DomainId: Domain, HexId: Hex, RegionId: Region}
    found = {}
    for name, field in kind.model_fields.items():
        inner = (field.annotation, *get_args(field.annotation)[:1])
        for target in (targets[each] for each in inner if each in targets):
            found[name] = target
    return found


def _check_domain(world: World, domain: Domain) -> None:
    # A domain without a player can have all its invitations out when someone takes it over.
    most = RULER_LIMIT + 1
    if len(domain.players) > most or not all(0 < user < 2**63 for user in domain.players):
        raise Refusal(f"The players of {domain.name} are too many, or are not Discord's ids.")
    with _trying(f"the fealty of {domain.name}"):
        if domain.id in lieges_of(world, domain.id):
            raise Refusal(f"Fealty runs in a circle: {domain.name} is its own overlord.")


def _check_matter(world: World, matter: Matter) -> None:
    question, is_decision = matter.question, matter.stage is Stage.DECISION
    reader = court(question.domain) if is_decision and isinstance(question, Decision) else DM
    if (
        not isinstance(question, _QUESTIONS[matter.stage])
        or matter.audience != reader
        or (is_decision and world.find(Domain, reader.key) is None)
        or matter.last_turn > LAST_WEEK
        or not re.fullmatch(r"[0-9]{8}", matter.id)
        or int(matter.id) > world.one(Serial).last
    ):
        raise Refusal(f"The matter “{matter.id[:60]}” could never have been asked.")
    with _trying(f"the matter “{matter.id}”"):
        view = world.seen_by(reader)
        matter.present(world)
        options_of(view, matter)
        question.closes(view)
        if is_decision and isinstance(question, Decision):
            default_of(view, question)
        else:
            form_of(world, matter)


def check_sheets(world: World) -> None:
    for domain in world.all(Domain):
        with _trying(f"the sheet of {domain.name}"):
            domain_sheet(world, domain)
    with _trying("its goals and standings"):
        every_goal(world)
        if standings := world.one(CampaignEnd).standings:
            final_report(world, standings.placings, standings)


def rehearse(world: World, dice: DiceSource) -> None:
    """Give the answers that are open, and play on. Nothing of it is kept."""
    world = _give(world, Reopen(), dice)
    answers = [
        Answer(matter=matter.id, option=option.id, words="Orders")
        for matter in world.all(Matter)
        for option in options_of(world.seen_by(matter.audience), matter)
    ]
    is_small = world.size <= SMALL
    for answer in answers[: None if is_small else 20]:
        with _trying(f"an answer to the matter “{answer.matter}”"):
            _give(world, answer, dice)
    with _trying("the coming turns"):
        for length in [TurnLength.SEASON] * 4 if is_small else [TurnLength.MONTH]:
            waiting = [matter.id for matter in world.where(Matter, "audience", DM)]
            world = _give(world, ApproveAll(matters=waiting), dice)
            world = _give(world, Advance(length=length), dice)


def _give(world: World, order: Order, dice: DiceSource) -> World:
    try:
        outcome = decide(world, order, REFEREE, dice)
    except Refusal:
        return world
    # As saving it would.
    for edit in outcome.edits:
        if edit.after is not None:
            edit.kind.model_validate_json(edit.after.model_dump_json())
    if any(max(abs(line.before), abs(line.after)) >= 2**63 for line in outcome.trail.ledger):
        raise OverflowError
    return outcome.world


@contextmanager
def _trying(what: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(f"I cannot work out {what} from it ({type(error).__name__}).") from error
