"""Giving a fort, with its land, garrison and projects, to a vassal."""

from typing import NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Name
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, called, check_room, domain_id, name_of
from demesne_rules.realm.domains.founding import establish
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.domains.rulers import name_if_free
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_of, move_people, people_in
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.forces import heads, raise_force, reform
from demesne_rules.realm.projects.ending import pass_on
from demesne_rules.realm.projects.projects import Project, Terms, projects_of
from demesne_rules.realm.signals import DomainsFounded
from demesne_rules.systems.holdings.building.projects import keeper_of
from demesne_rules.systems.holdings.forts.forts import (
    Fort,
    Holding,
    crisis_at,
    fort_meant,
    forts_of,
    guarded_land,
    own_fort,
)
from demesne_rules.systems.holdings.forts.garrisons import forces_in, garrison_of
from demesne_rules.systems.holdings.settlements.development import inherit_level
from demesne_rules.systems.holdings.territory.zones import Wardship


class Grant(NamedTuple):
    """How much goes with a fort."""

    hexes: int
    people: int
    garrison: int
    levies: int
    projects: int


class Handover(NamedTuple):
    giver: DomainId
    heir: DomainId
    retiree: str = ""

    def title(self, world: World) -> str:
        if self.retiree:
            return f"{self.retiree} retires to {name_of(world, self.heir)}"
        return f"{name_of(world, self.giver)} entrusts a fort to {name_of(world, self.heir)}"


class Entrusting(DomainFact):
    fort: Fort
    grant: Grant
    heir: str
    is_new: bool


class FortHandedOver(Fact):
    handover: Handover
    grant: Grant
    note: str


class BannerRaised(Fact):
    handover: Handover


def what_goes(world: World, fort: Fort) -> Grant:
    land, troops = guarded_land(world, fort), garrison_of(world, fort).troops
    levies, projects = _levies_in(world, fort), len(_works_of(world, fort))
    return Grant(len(land), people_in(land), troops, levies, projects)


def _levies_in(world: World, fort: Fort) -> int:
    return heads(unit for force in forces_in(world, fort) for unit in force.units if unit.levy)


def _works_of(world: World, fort: Fort) -> list[Project[Terms]]:
    projects = projects_of(world, fort.domain)
    return [each for each in projects if keeper_of(world, each) == fort]


def check_can_spare(world: World, fort: Fort) -> None:
    if len(forts_of(world, fort.domain)) == 1:
        raise Refusal(f"{fort.name} is the domain's only fort. Build another before it goes.")
    if crisis := crisis_at(world, fort):
        raise Refusal(f"Resolve the crisis at {fort.name} first: {crisis.title}.")


def hand_over(game: Game, fort: Fort, handover: Handover, note: str = "") -> None:
    heir, title = handover.heir, handover.title(game)
    grant, land = what_goes(game, fort), guarded_land(game, fort)
    start = len(game.trail.ledger)
    _settle_levies(game, fort, land)
    _pass_on_tenure(game, fort.domain, heir, land)
    pass_on(game, _works_of(game, fort), heir)
    for force in forces_in(game, fort):
        reform(game, force.with_(units=()), title)
        kept = raise_force(game, heir, force.name, *force.units, at=fort.hex, why=title)
        game.put(kept.with_(supplies=force.supplies))
    transfer_land(game, land, heir, title)
    people = [change for change in game.trail.ledger[start:] if change.figure == "people"]
    for party, words in ((fort.domain, note), (heir, "")):
        fact = FortHandedOver(handover, grant, words, place=fort.hex, changes=people)
        game.tell(court(party), fact)
        game.log(party, f"{title}.")
    inherit_level(game, heir)


def _settle_levies(game: Game, fort: Fort, land: list[Hex]) -> None:
    """Levies count among their domain's people, or the same men could be levied again."""
    going = {hex_.id for hex_ in land}
    homes = [hex_ for hex_ in hexes_of(game, fort.domain) if hex_.id not in going]
    if levies := min(_levies_in(game, fort), people_in(homes)):
        why = f"Levies settle at {fort.name}"
        move_people(game, homes, -levies, why)
        move_people(game, [game.get(Hex, fort.hex)], levies, why)


def _pass_on_tenure(game: Game, giver: DomainId, heir: DomainId, land: list[Hex]) -> None:
    """A hex that is held by old right, or is slipping away, is so for its new holder too."""
    old, new = game.get(Holding, giver), game.get(Holding, heir)
    rights = [hex_.id for hex_ in land if hex_.id in old.old_rights]
    slipping = {hex_.id: old.slipping[hex_.id] for hex_ in land if hex_.id in old.slipping}
    game.put(new.with_(old_rights=(*new.old_rights, *rights), slipping=new.slipping | slipping))


class Parting(Request):
    """A fort that would become a domain of its own, which the DM will have to run."""

    domain: DomainId
    fort: HexId
    name: Name = Field(title="Name of the new domain")

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def send(self, game: Game) -> None:
        check_room(game, self.name)
        if any(other.fort == self.fort for other in waiting(game, Parting)):
            raise Refusal("A request to part with that fort is already on the DM's desk.")
        ask_dm(game, self)

    def found(self, game: Game, overlord: DomainId | None, retiree: str = "") -> DomainId:
        if (fort := own_fort(game, self.domain, self.fort)) is None:
            raise Refusal(f"{name_of(game, self.domain)} no longer holds that fort.")
        check_can_spare(game, fort)
        check_room(game, self.name)
        heir = Domain(id=domain_id(self.name), name=self.name, overlord=overlord)
        establish(game, heir, 0)
        if retiree:
            name_if_free(game, heir.id, retiree)
        # Its books are opened before it has land, whose income this month is already reckoned.
        game.signal(DomainsFounded((heir.id,), in_play=True))
        handover = Handover(self.domain, heir.id, retiree)
        hand_over(game, fort, handover, self.note)
        game.tell(EVERYONE, BannerRaised(handover))
        return heir.id


class Entrust(RulerOrder, tag="holdings-entrust"):
    to: Name
    fort: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        fort, vassal = fort_meant(game, domain, self.fort), called(game, self.to)
        check_can_spare(game, fort)
        if vassal and vassal.overlord != domain.id:
            raise Refusal(f"{vassal.name} is not your vassal. Name one, or a new one to create.")
        heir = vassal.name if vassal else self.to
        game.confirm(Entrusting(domain.id, fort, what_goes(game, fort), heir, is_new=not vassal))
        if vassal is None:
            NewVassal(domain=domain.id, fort=fort.hex, name=self.to).send(game)
            return f"The entrusting of {fort.name} to {self.to} awaits the DM."
        handover = Handover(domain.id, vassal.id)
        game.put(Wardship(vassal=vassal.id, liege=domain.id))
        hand_over(game, fort, handover)
        return f"{handover.title(game)}."


class NewVassal(Parting, tag="holdings.new-vassal"):
    def subject(self, world: World) -> str:
        return f"to entrust a fort to {self.name}"

    def approve(self, game: Game) -> None:
        game.put(Wardship(vassal=self.found(game, self.domain), liege=self.domain))
