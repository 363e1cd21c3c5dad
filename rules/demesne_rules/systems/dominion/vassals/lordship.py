"""A ruler's public standing, and the private arrangements of their government."""

from enum import StrEnum
from typing import NamedTuple

from pydantic import NonNegativeInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity, PublicEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of, other_domain
from demesne_rules.realm.domains.rulers import as_styled
from demesne_rules.systems.dominion.tables import Alignment, DominionTables, Rank, Title


class Way(StrEnum):
    FOUNDING = "founding"
    LAND_GRANT = "land grant"
    COLONIZATION = "colonization"
    ENFEOFFMENT = "enfeoffment"
    CONQUEST = "conquest"


class Gain(NamedTuple):
    way: Way
    what: str
    """The region or vassal, so that losing and regaining it counts once."""


class Lordship(PublicEntity, tag="dominion.lordship"):
    domain: DomainId
    title: Title = Title.BARON
    landed: Title = Title.BARON
    """The title that a prince holds by his lands."""
    sworn: int = 0
    """The week of its oath, if it has an overlord."""
    way: Way = Way.FOUNDING
    gains: tuple[Gain, ...] = ()
    gains_spent: NonNegativeInt = 0
    """How many of the gains have already earned a title."""
    lent: Title | None = None
    """The title that went with a departed ruler. Their guests rule under it, but do not own it."""

    @property
    def key(self) -> str:
        return self.domain

    @property
    def dominion_title(self) -> Title:
        return self.landed if self.title.princely else self.title


class Dues(StrEnum):
    COIN = "coin"
    TROOPS = "troops"
    WITHHELD = "withheld"


class Government(CourtEntity, tag="dominion.government"):
    alignment: Alignment = Alignment.NEUTRAL
    tax: NonNegativeInt | None = None
    """Copper a family, or None for the normal rate."""
    tithe: bool = True
    dues: Dues = Dues.COIN
    steward: str | None = None
    duty_visits: NonNegativeInt = 0
    kings_holiday: int | None = None
    """The last year in which it had the King's holiday."""


def rank_of(world: World, domain: DomainId) -> Rank:
    return world.tables(DominionTables).titles[world.get(Lordship, domain).title]


def address(world: World, domain: DomainId) -> str:
    return as_styled(world, domain, rank_of(world, domain).address)


def styled(world: World, domain: DomainId) -> str:
    """“the Duchy of Carrow”."""
    return f"the {rank_of(world, domain).dominion} of {name_of(world, domain)}"


def title_of(world: World, domain: DomainId) -> str:
    lordship = world.find(Lordship, domain)
    return lordship.title.shown if lordship else ""


def own_vassal(world: World, liege: Domain, name: str) -> Domain:
    vassal = other_domain(world, liege, name)
    if vassal.overlord != liege.id:
        raise Refusal(f"{vassal.name} is not your vassal.")
    return vassal


def tax_rate(world: World, domain: DomainId) -> int:
    tax = world.get(Government, domain).tax
    return world.tables(DominionTables).normal_tax if tax is None else tax


def record_gain(game: Game, domain: DomainId, way: Way, what: str) -> None:
    lordship = game.get(Lordship, domain)
    if all(gain.what != what for gain in lordship.gains):
        game.put(lordship.with_(gains=(*lordship.gains, Gain(way, what))))
