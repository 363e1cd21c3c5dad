"""Asking for a nation, or making one as the DM."""

from enum import StrEnum

from pydantic import Field

from demesne_rules.engine.audience import DomainId, UserId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import ask_dm, waiting
from demesne_rules.engine.orders import DmOrder, Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, Name, Whole, alike, listed, named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.asking import PETITION_LIMIT
from demesne_rules.realm.domains.domains import Domain, called, check_room
from demesne_rules.realm.domains.petitions import Accession, Petition
from demesne_rules.realm.land.hexes import hexes_of, people_in
from demesne_rules.realm.signals import Acceded
from demesne_rules.systems.mandate import ways_out
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.events.events import show_events
from demesne_rules.systems.mandate.nations.blueprints import Blueprint, Method
from demesne_rules.systems.mandate.nations.enrolment import clients_awaiting, enrol, landless_domain
from demesne_rules.systems.mandate.nations.nations import Nation, Profile
from demesne_rules.systems.mandate.nations.traits import MOST_MAGNITUDE, TraitList
from demesne_rules.systems.mandate.rounds.rounds import join_round
from demesne_rules.systems.mandate.tables import MandateTables

_USUAL_MAGNITUDE = 3
_RARE_HORDE = 4


class Runner(StrEnum):
    PLAYER = "player"
    DM = "dm"
    BACKGROUND = "background"


class SheetHandedOver(DomainFact):
    pass


class SheetApproved(DomainFact):
    note: str


def raise_nation(game: Game, domain: Domain, plan: Blueprint, *, background: bool = False) -> None:
    demand(game.find(Nation, domain.id) is None, f"{domain.name} already has a Mandate sheet.")
    profile = Profile(domain=domain.id, magnitude=plan.magnitude, background=background)
    nation, patronage = plan.build(game, domain.id), plan.patronage(game, domain.id)
    enrol(game, nation, profile, patronage, clients_awaiting(game, domain.name))
    game.tell(court(domain.id), SheetHandedOver(domain.id))
    join_round(game, domain.id)


class NationRequest(Petition, tag="mandate.charting"):
    """For a sheet, and for a landless domain to bear it if the player has none of that name."""

    name: Name = Field(title="Name of the nation")
    blueprint: Blueprint = Field(title="Blueprint")

    def subject(self, world: World) -> str:
        return f"to make a nation of {self.name}"

    def check_fair(self, world: World) -> None:
        greatest = max((each.magnitude for each in world.all(Profile)), default=None)
        if greatest is not None and self.blueprint.magnitude > greatest:
            raise Refusal(f"With no DM, a new nation has a Magnitude of {greatest} at most.")

    def grant(self, game: Game) -> Domain:
        domain = called(game, self.name)
        if domain is None or self.user not in domain.players:
            domain = landless_domain(game, self.name, self.user)
            self.welcome(game, domain)
        elif self.note:
            game.tell(court(domain.id), SheetApproved(domain.id, self.note))
        return domain

    def approve(self, game: Game) -> None:
        game.require("mandate")
        raise_nation(game, self.grant(game), self.blueprint)


class Takeover(Accession, tag="mandate.takeover"):
    """For a nation of the DM's, which a player brings out of the background."""

    def approve(self, game: Game) -> None:
        self.grant(game)


def greet_new_ruler(game: Game, signal: Acceded) -> None:
    if game.find(Nation, signal.domain):
        game.tell(court(signal.domain), SheetHandedOver(signal.domain))
        show_events(game, signal.domain)


class CreateNation(Order, tag="mandate-create"):
    name: Name | None = None
    ruler: str = Field("A player", max_length=100)
    run_by: Keyword[Runner] = Runner.PLAYER
    sample: str | None = None
    method: Keyword[Method] = Method.QUICK
    rating: int | None = None
    magnitude: int | None = Field(None, ge=0, le=MOST_MAGNITUDE)
    people: Whole | None = None
    attributes: TraitList = ""
    virtues: TraitList = ""
    flaw: str = Field("", max_length=60)
    abilities: TraitList = ""
    bonus: TraitList = ""
    backgrounds: str = Field("", max_length=200)
    patron: str = Field("", max_length=60)
    current: TraitList = ""
    creator: TraitList = ""

    def carry_out(self, game: Game) -> str:
        name = self._name(game)
        standing = called(game, name)
        if self.run_by is Runner.PLAYER and game.actor.user is not None:
            return self._ask(game, game.actor.user, name, standing)
        game.actor.must_be_dm()
        plan = self._blueprint(game, standing)
        domain = standing or landless_domain(game, name)
        raise_nation(game, domain, plan, background=self.run_by is Runner.BACKGROUND)
        return f"{domain.name} is a nation of Magnitude {plan.magnitude}."

    def _name(self, game: Game) -> str:
        """By default the player's only domain without a sheet, or else the sample's own name."""
        ruled = (domain for domain in game.all(Domain) if game.actor.user in domain.players)
        bare = [domain.name for domain in ruled if game.find(Profile, domain.id) is None]
        if self.name is not None:
            return self.name
        if len(bare) == 1 and self.run_by is Runner.PLAYER:
            return bare[0]
        if self.sample is None:
            raise Refusal("The nation needs a name.", ways_out.NAME_THE_NATION)
        return named(game.tables(MandateTables).samples, self.sample, "sample").name

    def _ask(self, game: Game, user: UserId, name: str, standing: Domain | None) -> str:
        asked = [petition for petition in waiting(game, Petition) if petition.user == user]
        again = any(alike(petition.name, name) for petition in asked)
        demand(not again, f"Your request for {name} is already on the DM's desk.")
        demand(len(asked) < PETITION_LIMIT, "Let the DM answer your earlier requests first.")
        charted = standing is not None and game.find(Profile, standing.id) is not None
        petition: Petition
        if standing and charted and not standing.players:
            petition = Takeover(user=user, ruler=self.ruler, name=standing.name)
        else:
            if standing is None or user not in standing.players:
                check_room(game, name)
            demand(not charted, f"{name} already has a Mandate sheet.")
            plan = self._blueprint(game, standing)
            petition = NationRequest(user=user, ruler=self.ruler, name=name, blueprint=plan)
        ask_dm(game, petition)
        return f"The request {petition.subject(game)} is on the DM's desk."

    def _blueprint(self, world: World, standing: Domain | None) -> Blueprint:
        tables, shaped = world.tables(MandateTables), self.method is Method.SHAPED
        if self.sample is None:
            size = self._magnitude(world, standing)
            wealth = "" if shaped else f"Wealth {tables.scales[size].wealth}"
            terms = {"magnitude": size, "backgrounds": wealth}
        else:
            sized = self.magnitude, self.rating, self.people
            demand(sized == (None,) * 3, "A sample has its own Magnitude.")
            terms = named(tables.samples, self.sample, "sample").model_dump(exclude={"name"})
        typed = self.model_dump(include=set(Blueprint.model_fields), exclude_defaults=True)
        plan = Blueprint.model_validate(terms).amended(typed)
        demand(shaped or not self.creator, "Only a shaped nation has a creator.")
        demand(self.creator or not shaped, "List its shaper's Abilities under creator.")
        demand(not (shaped and self.backgrounds), "A shaped nation starts with no backgrounds.")
        unspent = shaped or self.run_by is Runner.BACKGROUND
        demand(not (unspent and self.bonus), "Such a nation starts with its bonus points unspent.")
        domain = standing.id if standing else DomainId("")
        plan.build(world, domain)
        plan.patronage(world, domain)
        return plan

    def _magnitude(self, world: World, standing: Domain | None) -> int:
        tables = world.tables(MandateTables)
        if (sizes := tables.sources.get(self.method)) is not None:
            if self.rating not in sizes:
                ratings = listed(map(str, sizes), "or")
                raise Refusal(f"For {self.method}, give your character's rating: {ratings}.")
            size = sizes[self.rating or 0]
            hired = self.method in (Method.MERCENARIES, Method.HIRELINGS)
            if hired and self.rating == max(sizes) and self.magnitude == _RARE_HORDE:
                return _RARE_HORDE
            demand(self.magnitude in (None, size), f"That rating commands Magnitude {size}.")
            return size
        demand(self.rating is None, "A rating goes with followers, cult, mercenaries or hirelings.")
        if self.magnitude is not None:
            return self.magnitude
        people = people_in(hexes_of(world, standing.id)) if standing else 0
        if self.people is None and not people:
            return _USUAL_MAGNITUDE
        return tables.magnitude_of(people if self.people is None else self.people)


class AddSamples(DmOrder, tag="mandate-samples"):
    background: bool = True

    def decree(self, game: Game) -> str:
        names = [s.name for s in game.tables(MandateTables).samples if not called(game, s.name)]
        demand(names, "All five samples are already in the campaign.")
        runner = Runner.BACKGROUND if self.background else Runner.DM
        # Patrons come first, so that each client's first sheet is complete.
        for name in reversed(names):
            CreateNation(sample=name, run_by=runner).carry_out(game)
        return f"{listed(names)} joined the campaign."
