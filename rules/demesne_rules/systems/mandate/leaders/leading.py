"""Putting a savant or sorcerer at the head of a queued action, with stunts and scenes."""

from typing import Annotated

from pydantic import Field

from demesne_rules.engine.audience import DM, Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword, Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate.actions.contests import contest_of
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.actions.queueing import preview, staged
from demesne_rules.systems.mandate.actions.rehearsal import Forecast
from demesne_rules.systems.mandate.leaders.excellencies import excellency_price
from demesne_rules.systems.mandate.leaders.leaders import EXCELLENCIES, OWN_ABILITIES, leader_named
from demesne_rules.systems.mandate.nations.nations import nation_named, sheet_of
from demesne_rules.systems.mandate.nations.traits import (
    LIMITERS,
    Dots,
    TraitList,
    one_of,
    read_ratings,
)
from demesne_rules.systems.mandate.rounds.agendas import (
    Lead,
    OfAPlan,
    Plan,
    Scene,
    agenda_of,
    drop_requests,
)
from demesne_rules.systems.mandate.tables import MandateTables

StuntDice = Annotated[int, Field(ge=1, le=3)]
Added = Annotated[int, Field(ge=0, le=20)]


class ActionToBeLed(DomainFact):
    leader: str
    forecast: Forecast
    has_stunt: bool
    unled_pool: int


class ExcellencyDeclared(DomainFact):
    plan: Plan
    lead: Lead


class StuntAllowed(DomainFact):
    action: str
    dice: int
    note: str


class ScenePlayed(DomainFact):
    plan: Plan
    scene: Scene


class LeadAction(RulerOrder, tag="mandate-lead"):
    position: int | None = None
    leader: str | None = None
    stunt: Words = ""
    ability: str = ""
    excellency: str = ""
    dice: Added = 0
    successes: Added = 0
    limiters: TraitList = ""
    motes: int = Field(0, ge=0, le=999)
    artifact: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        sheet_of(game, domain)
        agenda = agenda_of(game, domain.id)
        plan = agenda.at(self.position)
        lead = self._lead(game, domain.id, game.tables(MandateTables).entry(plan.action).ability)
        title, led = plan.title(game), preview(game, domain.id, plan.with_(lead=lead))
        # A leader's Ability replaces the nation's even if it is the lower.
        unled = contest_of(staged(game, domain.id, plan.with_(lead=None))).pool
        game.confirm(ActionToBeLed(domain.id, lead.leader, led, bool(self.stunt), unled))
        drop_requests(game, plan, "The action is now led otherwise")
        meanwhile = lead.with_(ability="")
        if lead.ability and lead.excellency == lead.ability:
            meanwhile = Lead(leader=lead.leader, artifact=lead.artifact)
        game.put(agenda.replacing(plan.with_(lead=meanwhile)))
        if lead.uses_excellencies and not game.actor.is_dm:
            game.tell(DM, ExcellencyDeclared(domain.id, plan, lead))
        if not self.stunt:
            return f"{lead.leader} will lead {title}."
        ask_dm(game, Stunt(domain=domain.id, plan=plan.id, deed=title, lead=lead, told=self.stunt))
        return f"{lead.leader} will lead {title}. The stunt is on the DM's desk."

    def _lead(self, world: World, domain: DomainId, rolled: str) -> Lead:
        demand(self.stunt or not self.ability, "Another Ability needs a stunt. Describe one.")
        ability = self.ability and one_of(OWN_ABILITIES, self.ability, "Ability")
        excellency = self.excellency and one_of(EXCELLENCIES, self.excellency, "Excellency")
        limiters = read_ratings(self.limiters, LIMITERS, "limiter")
        lead = Lead(
            leader=leader_named(world, domain, self.leader).name,
            ability=ability,
            excellency=excellency or ability or rolled,
            dice=self.dice,
            successes=self.successes,
            limiters=tuple(Dots(*limiter) for limiter in limiters.items()),
            artifact=self.artifact,
        )
        return lead.with_(motes=self.motes or excellency_price(world, lead))


class Stunt(OfAPlan, Request, tag="mandate.stunt"):
    deed: str
    lead: Lead
    told: Words
    dice: StuntDice = Field(1, title="Stunt dice, 1 to 3")

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"for a stunt on {self.deed}"

    def needs_a_person(self, world: World) -> bool:
        return True

    def approve(self, game: Game) -> None:
        agenda = agenda_of(game, self.domain)
        plan = next((plan for plan in agenda.plans if plan.id == self.plan), None)
        if plan is None or plan.lead is None:
            raise Refusal(f"That action is no longer queued under {self.lead.leader}.")
        game.put(agenda.replacing(plan.with_(lead=self.lead.with_(stunt=self.dice))))
        game.tell(self.asker, StuntAllowed(self.domain, self.deed, self.dice, self.note))


class JudgeScene(DmOrder, tag="mandate-scene"):
    """Record how a stunt went when the table played it out."""

    nation: str
    result: Keyword[Scene]
    position: int | None = None

    def decree(self, game: Game) -> str:
        agenda = agenda_of(game, nation_named(game, self.nation))
        plan = agenda.at(self.position)
        if plan.lead is None or not plan.lead.stunt:
            raise Refusal(f"{plan.title(game)} has no approved stunt to play out.")
        game.put(agenda.replacing(plan.with_(lead=plan.lead.with_(scene=self.result))))
        game.tell(court(agenda.domain), ScenePlayed(agenda.domain, plan, self.result))
        return f"The scene for {plan.title(game)} was {self.result}."
