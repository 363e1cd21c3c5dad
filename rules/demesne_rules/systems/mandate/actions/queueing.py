"""A ruler's secret queue of actions."""

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Name, counted, folded, listed, named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, called
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate import ways_out
from demesne_rules.systems.mandate.actions.deeds import Deed, demand
from demesne_rules.systems.mandate.actions.legality import (
    RULES,
    check_deed,
    check_situation,
    objection,
)
from demesne_rules.systems.mandate.actions.rehearsal import (
    Forecast,
    after_queue,
    forecast,
    open_targets,
    rehearsal,
)
from demesne_rules.systems.mandate.nations.nations import Nation, nation_named, nations, sheet_of
from demesne_rules.systems.mandate.nations.points import FOR_SALE
from demesne_rules.systems.mandate.nations.traits import (
    ATTRIBUTES,
    VIRTUES,
    TraitList,
    items,
    one_of,
    read_dots,
)
from demesne_rules.systems.mandate.rounds.agendas import (
    Plan,
    agenda_of,
    drop_requests,
    queued,
    slots,
)
from demesne_rules.systems.mandate.tables import Entry, MandateTables, Mark

_MOST_TARGETS = 10
_OPTIONS = ("traits", "name", "amount", "patronage")


class ActionToBeQueued(DomainFact):
    """Its `changes` are what the action will cost when the round is played."""

    forecast: Forecast


class QueueChanged(DomainFact):
    pass


class QueueAction(RulerOrder, tag="mandate-act"):
    action: str
    target: str = Field("", max_length=700)
    traits: TraitList = ""
    name: Name | None = None
    amount: int | None = Field(None, ge=1, le=20)
    patronage: bool = False
    specialty: TraitList = ""
    willpower: bool = False
    channel: str = ""
    motes: bool = False
    own_virtue: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        nation, agenda = sheet_of(game, domain), agenda_of(game, domain.id)
        entry = named(game.tables(MandateTables).actions, self.action, "action")
        most = slots(game, nation)[0]
        demand(
            queued(game, domain.id) < most,
            f"Your next turn has {counted(most, 'action')}, and the queue is full.",
            ways_out.UNQUEUE,
        )
        for option in _OPTIONS:
            fits = option in RULES[entry.name].takes or not getattr(self, option)
            demand(fits, f"{entry.name} takes no {option}. Leave that option out.")
        demand(not (self.willpower and self.channel), "Spend Willpower or channel, but not both.")
        stage = after_queue(game, domain.id)
        plan = Plan(
            id=game.new_id(),
            action=entry.name,
            targets=self._targets(stage, domain.id, entry),
            traits=read_dots(self.traits, (*FOR_SALE, *ATTRIBUTES)),
            name=self.name or "",
            amount=self.amount,
            patronage=self.patronage,
            specialties=self._claims(stage.get(Nation, domain.id)),
            effort=self.willpower,
            channel=self.channel and one_of(VIRTUES, self.channel, "Virtue"),
            own_virtue=self.own_virtue,
            motes_pay=self.motes,
        )
        game.put(agenda.with_(plans=(*agenda.plans, plan)))
        ahead = preview(game, domain.id, plan)
        game.confirm(ActionToBeQueued(domain.id, ahead, changes=ahead.paid))
        return f"{plan.title(game)} is queued as action {len(agenda.plans) + 1}."

    def _claims(self, nation: Nation) -> tuple[str, ...]:
        """A specialty's own name may hold a comma."""
        held = {folded(dots.specialty) for dots in nation.specialties}
        return (self.specialty,) if folded(self.specialty) in held else tuple(items(self.specialty))

    def _targets(self, stage: Game, domain: DomainId, entry: Entry) -> tuple[DomainId, ...]:
        if not entry.aimed:
            demand(not self.target, f"{entry.name} is Internal, and takes no target.")
            return ()
        if not self.target.strip():
            return (_only_target(stage, domain, entry),)
        # A nation's own name may hold a comma.
        names = [self.target] if called(stage, self.target) else items(self.target)
        most = _MOST_TARGETS if Mark.SEVERAL in entry.keywords else 1
        demand(0 < len(names) <= most, f"{entry.name} takes {counted(most, 'target')} at most.")
        targets = tuple(dict.fromkeys(nation_named(stage, name) for name in names))
        demand(domain not in targets, "Name a nation other than your own.")
        return targets


def _only_target(stage: Game, domain: DomainId, entry: Entry) -> DomainId:
    found = list(open_targets(stage, domain, entry))
    if len(found) == 1:
        return found[0].id
    if found:
        names = [other.name for other in found[:5]]
        if len(found) > len(names):
            names.append("another")
        raise Refusal(f"Name a target: {listed(names, 'or')}.")
    others = [other.id for other in nations(stage) if other.id != domain]
    demand(others, f"{entry.name} needs another nation, and there is none yet.")
    deed = Deed(stage, domain, Plan(action=entry.name, targets=(others[0],)))
    why = objection(check_situation, deed) or objection(check_deed, deed)
    raise Refusal(f"No nation is open to {entry.name} now. {why}")


def staged(world: World, domain: DomainId, plan: Plan) -> Deed:
    """A queued plan, in a rehearsal in which all before it has succeeded."""
    plans = agenda_of(world, domain).plans
    place = [each.id for each in plans].index(plan.id)
    return Deed(rehearsal(world, domain, plans[:place]), domain, plan)


def preview(world: World, domain: DomainId, plan: Plan) -> Forecast:
    """A plan's price and chance. Refuses one that is not legal in its place."""
    deed = staged(world, domain, plan)
    check_deed(deed)
    return forecast(deed)


class Unqueue(RulerOrder, tag="mandate-unqueue"):
    position: int | None = None
    move_to: int | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        sheet_of(game, domain)
        agenda = agenda_of(game, domain.id)
        plan = agenda.at(self.position)
        plans = [other for other in agenda.plans if other != plan]
        if self.move_to is None:
            drop_requests(game, plan, "The action was struck off")
        else:
            plans.insert(agenda.plans.index(agenda.at(self.move_to)), plan)
        game.put(agenda.with_(plans=tuple(plans)))
        game.tell(court(domain.id), QueueChanged(domain.id))
        done = "is struck off" if self.move_to is None else f"is now action {self.move_to}"
        return f"{plan.title(game)} {done}."
