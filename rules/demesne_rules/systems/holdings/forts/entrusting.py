"""Giving a fort, with its land, garrison and projects, to a vassal."""

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Name, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, called, check_room, domain_id, name_of
from demesne_rules.realm.domains.founding import establish
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_of, move_people, people_in
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.forces import heads, raise_force, reform
from demesne_rules.realm.signals import DomainsFounded
from demesne_rules.systems.holdings.building.projects import Project, keeper_of, projects_of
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


def what_goes(world: World, fort: Fort) -> list[Line]:
    land, projects = guarded_land(world, fort), _works_of(world, fort)
    levies = _levies_in(world, fort)
    return [
        Line(
            "Land", counted(len(land), "hex", "hexes"), counted(people_in(land), "person", "people")
        ),
        Line("Garrison", f"{garrison_of(world, fort).troops:,}"),
        *[Line("Levies", f"{levies:,}", "they leave your people, and settle there")] * bool(levies),
        *[Line("Projects", str(len(projects)), "their XP goes with them")] * bool(projects),
    ]


def _levies_in(world: World, fort: Fort) -> int:
    return heads(unit for force in forces_in(world, fort) for unit in force.units if unit.levy)


def _works_of(world: World, fort: Fort) -> list[Project]:
    projects = projects_of(world, fort.domain)
    return [each for each in projects if keeper_of(world, each) == fort]


def check_can_spare(world: World, fort: Fort) -> None:
    if len(forts_of(world, fort.domain)) == 1:
        raise Refusal(f"{fort.name} is the domain's only fort. Build another before it goes.")
    if crisis := crisis_at(world, fort):
        raise Refusal(f"Resolve the crisis at {fort.name} first: {crisis.title}.")


def hand_over(game: Game, fort: Fort, heir: DomainId, title: str) -> None:
    lines, land = what_goes(game, fort), guarded_land(game, fort)
    _settle_levies(game, fort, land)
    _pass_on_tenure(game, fort.domain, heir, land)
    for project in _works_of(game, fort):
        game.put(project.with_(domain=heir))
    for force in forces_in(game, fort):
        reform(game, force.with_(units=()), title)
        kept = raise_force(game, heir, force.name, *force.units, at=fort.hex, why=title)
        game.put(kept.with_(supplies=force.supplies))
    for party, change in transfer_land(game, land, heir, title).items():
        game.tell(court(party), Report(title, lines=[*lines, change.line()]))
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

    def terms(self, world: World) -> list[Line]:
        fort = own_fort(world, self.domain, self.fort)
        if fort is None:
            return [Line("The fort is no longer theirs.")]
        return [Line("Fort", fort.name), *what_goes(world, fort)]

    def found(self, game: Game, overlord: DomainId | None, title: str) -> DomainId:
        if (fort := own_fort(game, self.domain, self.fort)) is None:
            raise Refusal(f"{name_of(game, self.domain)} no longer holds that fort.")
        check_can_spare(game, fort)
        check_room(game, self.name)
        heir = Domain(id=domain_id(self.name), name=self.name, overlord=overlord)
        establish(game, heir, 0)
        # Its books are opened before it has land, whose income this month is already reckoned.
        game.signal(DomainsFounded((heir.id,), in_play=True))
        hand_over(game, fort, heir.id, title)
        game.tell(EVERYONE, Report(title, "A new banner is raised over an old gate."))
        if self.note:
            game.tell(self.asker, Report("From the DM", self.note))
        return heir.id


class Entrust(RulerOrder, tag="holdings-entrust"):
    to: Name
    fort: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        fort, vassal = fort_meant(game, domain, self.fort), called(game, self.to)
        check_can_spare(game, fort)
        if vassal and vassal.overlord != domain.id:
            raise Refusal(f"{vassal.name} is not your vassal. Name one, or a new one to create.")
        text = "Its maintenance and hazards become theirs, with all of this. You cannot recall it."
        heir = vassal.name if vassal else f"a new vassal, {self.to}"
        game.confirm(Report(f"Entrust {fort.name} to {heir}?", text, what_goes(game, fort)))
        if vassal is None:
            NewVassal(domain=domain.id, fort=fort.hex, name=self.to).send(game)
            return f"The entrusting of {fort.name} to {self.to} awaits the DM."
        title = f"{domain.name} entrusts a fort to {vassal.name}"
        game.put(Wardship(vassal=vassal.id, liege=domain.id))
        hand_over(game, fort, vassal.id, title)
        return f"{title}."


class NewVassal(Parting, tag="holdings.new-vassal"):
    def subject(self, world: World) -> str:
        return f"to entrust a fort to {self.name}"

    def present(self, world: World) -> Report:
        text = "You would run the vassal until a player asks for it."
        title = f"{name_of(world, self.domain)} would entrust a fort to {self.name}"
        return Report(title, text, self.terms(world))

    def approve(self, game: Game) -> None:
        title = f"{name_of(game, self.domain)} entrusts a fort to {self.name}"
        game.put(Wardship(vassal=self.found(game, self.domain, title), liege=self.domain))
