"""What silence means: a domain's standing orders, and its ruler's absence."""

from typing import NamedTuple

from pydantic import Field

from demesne_rules.engine.audience import Audience, DomainId
from demesne_rules.engine.matters import Decision, Matter, Option, Stage, Stance
from demesne_rules.engine.model import CourtEntity, Entity
from demesne_rules.engine.money import gp
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.money.treasury import Treasury

NOT_FOR_OTHERS = "no standing order lets another ruler spend your coin"


class StandingOrders(CourtEntity, tag="standing-orders"):
    stances: dict[str, str] = Field(default_factory=dict)
    """A stance's name, by the name of its kind of decision."""
    ruling_turn: int = 0
    """The last turn at whose end one of them put a request to the DM."""


class NpcOrders(Entity, tag="standing-orders.npc"):
    """Followed by each domain without a player, where it has no order of its own."""

    stances: dict[str, str] = Field(default_factory=dict)

    def known_to(self, viewer: Audience) -> bool:
        # Prompts are drawn from a court's view, and a viewer does not say whether it has players.
        return viewer.kind == "court"


class Absence(CourtEntity, tag="absence"):
    last_turn: int | None
    """None means until further notice."""
    caretaker: bool = False

    @property
    def span(self) -> str:
        return f"to the end of turn {self.last_turn}" if self.last_turn else "until further notice"


def absence_of(world: World, domain: DomainId) -> Absence | None:
    return world.find(Absence, domain) if world.get(Domain, domain).players else None


def is_away(world: World, domain_id: DomainId) -> bool:
    return absence_of(world, domain_id) is not None


def orders_of(world: World, domain: DomainId) -> StandingOrders:
    return world.of(StandingOrders, domain)


def stances_of(world: World, domain: DomainId) -> dict[str, str]:
    shared = {} if world.get(Domain, domain).players else world.one(NpcOrders).stances
    return shared | orders_of(world, domain).stances


class Silence(NamedTuple):
    option: Option
    stance: Stance | None = None
    """The standing order that bears on the decision, if there is one."""
    hindrance: str = ""
    """Why that order cannot be followed, so that `option` is the rulebook's."""


def default_of(world: World, decision: Decision) -> Option:
    """The option that silence takes. `world` may be the view of the decision's own court."""
    return silence_on(world, decision).option


def silence_on(world: World, decision: Decision) -> Silence:
    if (stance := _stance_on(world, decision)) is None:
        return Silence(decision.default(world))
    option = next((o for o in decision.options(world) if o.id == stance.option), None)
    hindrance = decision.hindrance(world, stance.option)
    if option is None:
        closed = hindrance or "that answer is not open this time"
        return Silence(decision.default(world), stance, closed)
    if stance.needs_ruling and not hindrance:
        hindrance = _spare_the_dm(world, decision)
    return Silence(decision.default(world) if hindrance else option, stance, hindrance)


def shortfall(world: World, domain: DomainId, cost: int, *, in_kind: bool = False) -> str:
    """The hindrance of a price that cannot be met, if it cannot."""
    treasury = world.get(Treasury, domain)
    means = treasury.spendable + (treasury.services if in_kind else 0)
    return f"it costs {gp(cost)} and only {gp(means)} can be spent" if cost > means else ""


def _stance_on(world: World, decision: Decision) -> Stance | None:
    if decision.custom is None or not decision.takes_standing_orders:
        return None
    return decision.custom.stance(stances_of(world, decision.domain).get(decision.custom.name))


def _spare_the_dm(world: World, decision: Decision) -> str:
    if not world.get(Domain, decision.domain).players:
        return "a domain without a player asks for no rulings"
    spent = orders_of(world, decision.domain).ruling_turn == world.turn
    if spent or _is_queued(world, decision):
        return "standing orders ask the DM for only one ruling a turn"
    return ""


def _is_queued(world: World, decision: Decision) -> bool:
    """Whether an older decision of the domain, due with this one, will take the turn's ruling."""
    claimed = set()
    for matter in world.where(Matter, "stage", Stage.DECISION):
        other = matter.question
        if other == decision:
            return matter.last_turn in claimed
        if isinstance(other, Decision) and other.domain == decision.domain:
            stance = _stance_on(world, other)
            offered = stance and stance.option in (option.id for option in other.options(world))
            if stance and stance.needs_ruling and offered:
                claimed.add(matter.last_turn)
    return False
