"""Asking for a domain to rule."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, DomainId, UserId
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import ask_dm, waiting
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import Keyword, Name, alike
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import called, check_room
from demesne_rules.realm.domains.petitions import Accession, OnBlankMap, OnTheMap, Petition, site_at
from demesne_rules.realm.domains.rulers import check_name
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.grid import HexId, read_place
from demesne_rules.realm.land.hexes import Hex, Location, Region, Terrain, regions_on
from demesne_rules.realm.land.places import find_hex
from demesne_rules.realm.settings import CampaignSettings

PETITION_LIMIT = 3
_INVITING = (Terrain.PLAINS, Terrain.HILLS, Terrain.FOREST, Terrain.COAST)


class Start(NamedTuple):
    """What a domain founded in play has, unless its player or the DM says otherwise."""

    treasury: int
    location: Location = Location.BORDERLANDS
    peopled: bool = True


START = Slot[Callable[[World, Start], Start]]()
"""What a system changes in the terms of a founding."""


def starting_terms(game: Game) -> Start:
    start = Start(game.one(CampaignSettings).starting_treasury)
    for changed in game.provided(START):
        start = changed(game, start)
    return start


class Found(Order, tag="found"):
    """Ask for a new domain, or for the rule of a named one that has no player."""

    name: Name
    ruler: str = Field("A player", max_length=100)
    """The asker's own name, for the DM to read."""
    character: Name | None = None
    """What the ruler is to be called in the game."""
    hex: str | None = None
    location: Keyword[Location] | None = None

    def carry_out(self, game: Game) -> str:
        user = game.actor.user
        if user is None:
            raise Refusal("Only a player can ask for a domain.")
        asked = [petition for petition in waiting(game, Petition) if petition.user == user]
        if any(alike(petition.name, self.name) for petition in asked):
            raise Refusal(f"Your request for {self.name} is already on the DM's desk.")
        if len(asked) >= PETITION_LIMIT:
            raise Refusal(
                f"{PETITION_LIMIT} of your requests are waiting. Let the DM answer first."
            )
        if self.character:
            check_name(game, self.name, self.character)
        petition = self.petition(game, user).with_(character=self.character)
        ask_dm(game, petition)
        return f"The request {petition.subject(game)} is on the DM's desk."

    def petition(self, game: Game, user: UserId, holder: DomainId | None = None) -> Petition:
        """`holder` is the domain whose land is asked for."""
        standing = called(game, self.name)
        if standing is not None and not (standing.players or standing.ended):
            return Accession(user=user, ruler=self.ruler, name=standing.name)
        check_room(game, self.name)
        country, start = game.tables(Country), starting_terms(game)
        if (asked := self.site(game)) is not None:
            site_at(game.seen_by(EVERYONE), asked, holder)
        site = asked or self._unclaimed(game, user, start)
        location = self.location or start.location
        if site is not None:
            location = game.get(Region, game.get(Hex, site).region).location
        dice = country.starting_families[location]
        rolls = (game.roll(dice, "founding.families", str(user)),) if start.peopled else ()
        terms = {
            "user": user,
            "ruler": self.ruler,
            "name": self.name,
            "families": sum(roll.total for roll in rolls),
            "treasury": start.treasury,
        }
        if site is not None:
            return OnTheMap(**terms, hex=site, holder=holder, rolls=rolls)
        terrain, roll = game.roll_on(country.terrain, str(user))
        return OnBlankMap(**terms, terrain=terrain.id, location=location, rolls=(roll, *rolls))

    def site(self, game: Game) -> HexId | None:
        """A number is checked where the site is, with the advice that fits a founding."""
        if self.hex is None:
            return None
        with suppress(ValueError):
            return read_place(self.hex).id
        return find_hex(game.seen_by(EVERYONE), self.hex).id

    def _unclaimed(self, game: Game, user: UserId, start: Start) -> HexId | None:
        """The seat of a free region that nobody else has asked for, if the map has one."""
        asked = {petition.hex for petition in waiting(game, OnTheMap)}
        free = [
            seat
            for region in regions_on(game)
            if self.location in (None, region.location)
            and (seat := game.get(Hex, region.seat)).holder is None
            and not (seat.hidden or seat.terrain is Terrain.WATER or seat.id in asked)
        ]
        if not start.peopled:
            free = [seat for seat in free if not seat.people] or free
        best = [seat for seat in free if seat.terrain in _INVITING] or free
        return game.pick(best, "founding.site", str(user)).id if best else None
