"""Gaining a domain in play."""

from abc import abstractmethod
from itertools import count

from pydantic import Field

from demesne_rules.core.audience import EVERYONE, Audience, UserId, court, player
from demesne_rules.core.country import Country
from demesne_rules.core.dice import Roll
from demesne_rules.core.domains import DOMAIN_LIMIT, Domain, Estate, domain_id
from demesne_rules.core.forces import Unit, raise_force
from demesne_rules.core.game import Game
from demesne_rules.core.grid import Place
from demesne_rules.core.land import (
    FAMILY,
    Hex,
    Location,
    Region,
    RegionId,
    Terrain,
    hexes_of,
    people_in,
)
from demesne_rules.core.matters import Matter, Request, ask_dm
from demesne_rules.core.money import Money, gp
from demesne_rules.core.orders import Order
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.settings import CampaignSettings
from demesne_rules.core.sheet import domain_sheet
from demesne_rules.core.signals import DomainsFounded
from demesne_rules.core.text import Count, Keyword, Name, folded
from demesne_rules.core.treasury import Treasury, move_cash
from demesne_rules.core.world import World

PETITION_LIMIT = 3
_BLANK_MAP_COLUMNS = 6


class Found(Order, tag="found"):
    """Ask for a new domain, or for the rule of a named one that has no player."""

    name: Name
    ruler: str = Field("", max_length=100)
    """The asker's own name, for the DM to read."""

    def carry_out(self, game: Game) -> str:
        user = game.actor.user
        if user is None:
            raise Refusal("Only a player can ask for a domain.")
        waiting = [
            matter.question
            for matter in game.all(Matter)
            if isinstance(matter.question, Petition) and matter.question.user == user
        ]
        if any(folded(petition.name) == folded(self.name) for petition in waiting):
            raise Refusal(f"Your request for {self.name} is already on the DM's desk.")
        if len(waiting) >= PETITION_LIMIT:
            raise Refusal(
                f"{PETITION_LIMIT} of your requests are waiting. Let the DM answer first."
            )
        standing = _called(game, self.name)
        if standing is not None and not standing.players:
            petition: Petition = Accession(user=user, ruler=self.ruler, name=standing.name)
        else:
            _check_room(game, self.name)
            petition = self._rolled(game, user)
        ask_dm(game, petition)
        return f"The request {petition.subject(game)} is on the DM's desk."

    def _rolled(self, game: Game, user: UserId) -> "Founding":
        country = game.tables(Country)
        terrain, land_roll = game.roll_on(country.terrain, str(user))
        dice = country.starting_families[Location.BORDERLANDS]
        families = game.roll(dice, "founding.families", str(user))
        return Founding(
            user=user,
            ruler=self.ruler,
            name=self.name,
            terrain=terrain.id,
            families=families.total,
            treasury=game.one(CampaignSettings).starting_treasury,
            rolls=(land_roll, families),
        )


class Petition(Request):
    """A request to rule. Its asker may have no court yet, so a refusal reaches them directly."""

    user: UserId
    ruler: str
    name: Name

    @property
    def asker(self) -> Audience:
        return player(self.user)

    @abstractmethod
    def grant(self, game: Game) -> Domain: ...

    def approve(self, game: Game) -> None:
        domain = self.grant(game)
        text = (
            f"{self.note}\n\nOnly you and the DM can read this court. Reports and decisions "
            "arrive here, and /domain sheet shows how things stand. /help lists your orders."
        )
        rolls = [roll for roll in game.trail.rolls if not roll.step.endswith("_name")]
        game.tell(court(domain.id), Report(f"You rule {domain.name}", text.strip(), rolls=rolls))
        game.tell(court(domain.id), domain_sheet(game, game.systems, domain))


class Founding(Petition, tag="founding"):
    name: Name = Field(title="Name of the domain")
    terrain: Keyword[Terrain] = Field(title="Terrain")
    families: Count = Field(title="Families")
    treasury: Money = Field(title="Treasury")
    rolls: tuple[Roll, ...] = ()

    def subject(self, world: World) -> str:
        return f"to found {self.name}"

    def present(self, world: World) -> Report:
        lines = [
            Line("Land", f"one hex of {self.terrain}", "borderlands"),
            Line("Families", f"{self.families:,}"),
            Line("Treasury", gp(self.treasury)),
        ]
        text = f"{self.ruler or 'A player'} asks to found an independent domain."
        return Report(f"Founding of {self.name}", text, lines, rolls=self.rolls)

    def grant(self, game: Game) -> Domain:
        _check_room(game, self.name)
        if self.terrain is Terrain.WATER:
            raise Refusal("A domain cannot be founded on open water. Edit the terrain.")
        domain = Domain(id=domain_id(self.name, self.user), name=self.name, players=(self.user,))
        seat = _blank_place(game).id
        region = game.put(Region(id=RegionId(seat), name=self.name, seat=seat))
        people = self.families * FAMILY
        game.put(
            Hex(id=seat, terrain=self.terrain, region=region.id, holder=domain.id, people=people)
        )
        establish(game, domain, self.treasury)
        if household := game.one(CampaignSettings).household:
            raise_force(game, domain.id, "Household", Unit(count=household))
        game.signal(DomainsFounded((domain.id,), in_play=True))
        text = f"A new banner flies over the {self.terrain} of hex {seat}."
        game.tell(EVERYONE, Report(f"{self.name} is founded", text, tone="good"))
        return domain


class Accession(Petition, tag="accession"):
    def subject(self, world: World) -> str:
        return f"to rule {self.name}"

    def present(self, world: World) -> Report:
        text = f"{self.ruler or 'A player'} asks to take over {self.name}, which has no player."
        return Report(f"A ruler for {self.name}", text)

    def grant(self, game: Game) -> Domain:
        domain = _called(game, self.name)
        if domain is None or domain.players:
            raise Refusal(f"{self.name} is no longer free to be taken over.")
        text = f"{self.ruler or 'A player'} now speaks for {domain.name}."
        game.tell(EVERYONE, Report(f"{domain.name} has a ruler", text, tone="good"))
        return game.put(domain.with_(players=(self.user,)))


def establish(game: Game, domain: Domain, treasury: int) -> None:
    """Open the books of a domain whose land is already on the map."""
    game.put(domain)
    game.put(Estate(domain=domain.id))
    game.put(Treasury(domain=domain.id))
    move_cash(game, domain.id, treasury, "Opening treasury")
    game.record(domain.id, "people", 0, people_in(hexes_of(game, domain.id)), "Opening census")


def _called(world: World, name: str) -> Domain | None:
    return next((d for d in world.all(Domain) if folded(d.name) == folded(name)), None)


def _check_room(world: World, name: str) -> None:
    if (domain := _called(world, name)) is not None:
        raise Refusal(f"There is already a domain called {domain.name}. Choose another name.")
    if len(world.all(Domain)) >= DOMAIN_LIMIT:
        raise Refusal(f"A campaign holds at most {DOMAIN_LIMIT} domains.")


def _blank_place(world: World) -> Place:
    rows_and_columns = (divmod(number, _BLANK_MAP_COLUMNS) for number in count())
    places = (Place(column + 1, row + 1) for row, column in rows_and_columns)
    return next(place for place in places if world.find(Hex, place.id) is None)
