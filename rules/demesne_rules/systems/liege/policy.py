"""A domain's own way of governing, as far as the DM allows it."""

from pydantic import Field

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.model import CourtEntity, Frozen
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Words
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.money.treasury import spend
from demesne_rules.systems.liege import ways_out


class Law(Frozen):
    text: Words = Field("", title="The policy")
    paid_forage: bool = Field(False, title="Forage is paid for (on or off)")
    paid_recruits: bool = Field(False, title="Recruits are paid (on or off)")


class Policy(CourtEntity, tag="liege.policy"):
    law: Law


class PolicyProclaimed(DomainFact):
    law: Law
    note: str


def policy_of(world: World, domain: DomainId) -> Law:
    policy = world.find(Policy, domain)
    return policy.law if policy else Law()


def pay_by_law(game: Game, domain: DomainId, price: int | None, what: str) -> list[Change]:
    try:
        return spend(game, domain, price or 0, what)
    except Refusal as refusal:
        ways = "Ask for less, or set unpaid to True to break your own law this once."
        raise Refusal(f"{refusal} {ways}") from None


class SetPolicy(RulerOrder, tag="policy"):
    """What is left out stays as it is."""

    text: Words | None = None
    paid_forage: bool | None = None
    paid_recruits: bool | None = None
    repeal: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        old = policy_of(game, domain.id)
        changes = self.model_dump(include=set(Law.model_fields), exclude_none=True)
        if self.repeal and changes:
            raise Refusal("Either repeal your policy or change it, but not both at once.")
        law = Law() if self.repeal else old.with_(**changes)
        if law == old:
            raise Refusal("That would change nothing.", ways_out.SEE_POLICY)
        if any(reform.domain == domain.id for reform in waiting(game, Reform)):
            raise Refusal("Your last policy is still on the DM's desk. Wait for the answer.")
        ask_dm(game, Reform(domain=domain.id, law=law))
        return f"{domain.name} has put a change of policy to the DM."


class Reform(Request, tag="liege.reform"):
    domain: DomainId
    law: Law = Field(title="Law")

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return "to change your policy"

    def approve(self, game: Game) -> None:
        policy = Policy(domain=self.domain, law=self.law)
        game.set(Policy, self.domain, None if self.law == Law() else policy)
        game.tell(self.asker, PolicyProclaimed(self.domain, self.law, self.note))
        game.log(self.domain, f"A new policy is proclaimed in {name_of(game, self.domain)}.")
