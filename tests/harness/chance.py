"""Any order at all, filled in at random from what a world holds. It covers future orders too."""

from enum import Enum
from typing import Annotated, Literal, get_args, get_origin

from demesne_rules.campaign.calling import callable_events
from demesne_rules.campaign.configuration import settings_of
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.audience import REFEREE, Actor, UserId
from demesne_rules.engine.matters import Matter, Stage
from demesne_rules.engine.orders import Order
from demesne_rules.realm.books.adjusting import adjustable
from demesne_rules.realm.desk.answers import Amend, Answer, form_of, options_of
from demesne_rules.realm.desk.deadlines import open_matters
from demesne_rules.realm.desk.stances import answers_to, customs_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Hex, Region, hexes_of
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.mandate.tables import MandateTables

A_DM = Actor(99, True)
NUMBERS = [0, 1, 1, 1, 2, 2, 3, 5, 10, 20, 100, 1000, 50_000, 10**8, -1, -20]
AMOUNTS = ["0", "1", "5", "+3", "-2", "+200", "-1.5k", "400", "2 gp 5 sp", "99m"]
WORDS = ["Rook", "Wren", "@everyone", "**x** [a](b)", "=1+1", "*" * 60]
DOMAINS = "nation other partner patron vassal debtor target host liege winner loser holder over"
# These take a file, or are a turn or an answer.
_ELSEWHERE = {"begin", "advance", "import-map", "set-house-rules", "answer", "amend"}
# After these, all the rest of a run would be refused.
_ELSEWHERE |= {"end-campaign", "set-end-date"}


def kinds_for(world):
    off = {kind for system in SYSTEMS if not world.plays(system.name) for kind in system.orders}
    return [
        k for tag, k in sorted(RULES.kinds(Order).items()) if k not in off and tag not in _ELSEWHERE
    ]


def an_order(random, world, kind):
    """The order and its sender. Making it may itself be refused."""
    domain = random.choice(world.all(Domain))
    names = _names(random, world, domain)
    fields = {
        name: _value(random, field.annotation, names.get(name, lambda: WORDS))
        for name, field in kind.model_fields.items()
        if field.is_required() or name == "domain" or random.random() < 0.3
    }
    by_player = domain.players and (issubclass(kind, RulerOrder) or random.random() < 0.2)
    return kind(**fields), Actor(domain.players[0]) if by_player else A_DM


def an_answer(random, world):
    matter = random.choice(world.all(Matter))
    if matter.stage is not Stage.DECISION and random.random() < 0.25:
        blank = random.choice(form_of(world, matter))
        typed = random.choice([*AMOUNTS, *map(str, NUMBERS), *WORDS, "on", "off", "0202"])
        return Amend(matter=matter.id, values={blank.path: typed}), A_DM
    options = options_of(world, matter)
    option = random.choice([options[0], *options])
    return Answer(
        matter=matter.id, option=option.id, words="Go." if option.needs_words else ""
    ), A_DM


def _value(random, annotation, names):
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return random.choice(parts)
    if origin is tuple:
        return [_value(random, parts[0], names)]
    if origin is dict:
        return dict([random.choice(names())])
    if parts:
        choices = parts[:1] if origin is Annotated else [p for p in parts if p is not type(None)]
        return _value(random, random.choice(choices), names)
    if annotation is UserId:
        return random.randint(1, 3)
    annotation = getattr(annotation, "__supertype__", annotation)
    if issubclass(annotation, Enum):
        return random.choice(list(annotation)).value
    if annotation is bool:
        return random.random() < 0.5
    return random.choice(names() or WORDS) if annotation is str else random.choice(NUMBERS)


def _names(random, world, domain):
    """For each name of a field, a function that lists likely values."""
    mandate = world.tables(MandateTables)
    domains = [each.name for each in world.all(Domain)]
    hexes = [h.id for h in (*hexes_of(world, domain.id) * 3, *world.all(Hex))]
    forces = [force.name for force in forces_of(world, domain.id)]
    custom = random.choice(customs_of(world) or [None])
    traits = ["War", "Craft", "Military", "Culture", "Valor", "Compassion"]
    known = {
        "domain": lambda: [domain.name],
        DOMAINS: lambda: domains,
        "name": lambda: [*WORDS, *domains],
        "to": lambda: [*domains * 4, *hexes],
        "hex hexes fort seat land retreat": lambda: hexes,
        "through": lambda: [" ".join(random.sample(hexes, 2))],
        "region": lambda: [region.name for region in world.all(Region)],
        "force into winner_force loser_force": lambda: forces,
        "amount value": lambda: [*AMOUNTS, "on", "off", "auto"],
        "figure": lambda: adjustable(world, REFEREE, domain.name),
        "setting": lambda: [setting.name for setting in settings_of(world)],
        "system": lambda: [system.name for system in SYSTEMS],
        "event": lambda: [
            *(each.label for each in callable_events(world)),
            *(each.name for each in (*world.tables(DominionTables).events, *mandate.events)),
        ],
        "decision": lambda: [custom.name] if custom else [],
        "answer": lambda: answers_to(custom, npc=False) if custom else [],
        "matter": lambda: [each.name for each in open_matters(world)],
        "matters": lambda: [matter.id for matter in world.all(Matter)],
        "project": lambda: ["mill", "shrine", "granary", "folly"],
        "action": lambda: [action.name for action in mandate.actions],
        "sample": lambda: [sample.name for sample in mandate.samples],
        "traits": lambda: [f"{trait} {random.randint(0, 5)}" for trait in traits] + traits,
        "ability": lambda: traits[:2],
        "attribute": lambda: traits[2:4],
        "virtue channel curse": lambda: traits[4:],
        "cells": lambda: [
            *(("terrain", "water"), ("people", "50"), ("hidden", "yes"), ("region", "Wold")),
            *(("domain", random.choice(domains)), ("settlement", "town"), ("type", "civilized")),
        ],
    }
    return {name: values for names, values in known.items() for name in names.split()}
