"""What a caretaker does for a nation: it keeps its Attributes whole and its Limit down."""

from collections.abc import Iterator

from demesne_rules.engine.world import World
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.realm.npc.moves import Counsel, Move, Reason
from demesne_rules.realm.npc.rivals.memory import recalled
from demesne_rules.realm.npc.rivals.tables import Act
from demesne_rules.systems.mandate.actions.costs import MAINTAIN_PEACE
from demesne_rules.systems.mandate.actions.queueing import QueueAction
from demesne_rules.systems.mandate.actions.rehearsal import after_queue
from demesne_rules.systems.mandate.events.effects import REDUCES
from demesne_rules.systems.mandate.events.events import REFUSE, Looming, refusal_price
from demesne_rules.systems.mandate.nations.nations import Nation, in_background
from demesne_rules.systems.mandate.nations.traits import ATTRIBUTES
from demesne_rules.systems.mandate.rounds.agendas import Round, agenda_of, queued, slots
from demesne_rules.systems.mandate.rounds.npc_turns import PLAY, NpcTurn
from demesne_rules.systems.mandate.tables import MandateTables

_RESTORE, _WARD, _FESTIVAL = "Restore Attribute", "Prevent Disaster", "Hold Festival"
DECLARE_WAR = "Declare War"


class AttributeDamaged(Reason):
    attribute: str
    rating: int
    base: int


class AttributeThreatened(Reason):
    event: str
    attribute: str
    by_refusing: bool


class LimitHigh(Reason):
    limit: int


class WillpowerLow(Reason):
    willpower: int


class ActionsQueued(Reason):
    pass


def has_a_free_action(view: World, nation: Nation) -> bool:
    """One is kept for a war that the DM has yet to allow."""
    own = nation.domain
    plot = recalled(view, own, Act.PLOTTED)
    declared = any(plan.action == DECLARE_WAR for plan in agenda_of(view, own).plans)
    kept = plot is not None and plot.week >= view.one(Round).opened and not declared
    return queued(view, own) + kept < slots(view, nation)[0]


def tend_the_nation(counsel: Counsel) -> Iterator[Move]:
    view, domain = counsel.view, counsel.domain.id
    nation = view.find(Nation, domain)
    if nation is None or (in_background(view, domain) and not nation.turn_offered):
        return
    agenda = agenda_of(view, domain)
    ahead = after_queue(view, domain).get(Nation, domain) if agenda.plans else nation
    if has_a_free_action(view, nation):
        yield from _mending(counsel, nation, ahead)
        yield from _calming(counsel, nation, ahead)
    yield from _refusals(counsel, ahead)
    for matter, _ in counsel.decisions(NpcTurn):
        if agenda.plans:
            yield Move(
                Answer(matter=matter, option=PLAY.id),
                ActionsQueued(),
                counsel.motives(Aim.PLAY_QUEUE),
            )


def _mending(counsel: Counsel, nation: Nation, ahead: Nation) -> Iterator[Move]:
    """`ahead` is the nation once its queue has been played."""
    view = counsel.view
    for drawn in agenda_of(view, nation.domain).events:
        attribute = REDUCES.get(drawn.event)
        met = drawn.refused or drawn.cancelled or ahead.warded
        if attribute and not met and ahead.willpower and _last_dots(counsel, ahead, attribute):
            reason = AttributeThreatened(drawn.event, attribute, by_refusing=False)
            yield Move(QueueAction(action=_WARD), reason, counsel.motives(Aim.WARD_ATTRIBUTE))
    strain = next(
        each.limit for each in view.tables(MandateTables).actions if each.name == _RESTORE
    )
    for attribute in ATTRIBUTES:
        rating, base = ahead.rating(attribute), ahead.base(attribute)
        if rating < base and ahead.willpower and _can_bear(counsel, ahead, int(strain)):
            damaged = AttributeDamaged(attribute, nation.rating(attribute), base)
            order = QueueAction(action=_RESTORE, traits=attribute)
            aim = Aim.RESTORE_ATTRIBUTE if rating else Aim.RESTORE_LOST_ATTRIBUTE
            yield Move(order, damaged, counsel.motives(aim))


def _calming(counsel: Counsel, nation: Nation, ahead: Nation) -> Iterator[Move]:
    care = counsel.view.tables(MandateTables).caretaker
    planned = [plan.action for plan in agenda_of(counsel.view, nation.domain).plans]
    if ahead.limit >= care.limit_to_calm and not ahead.in_break and MAINTAIN_PEACE not in planned:
        yield Move(
            QueueAction(action=MAINTAIN_PEACE),
            LimitHigh(ahead.limit),
            counsel.motives(Aim.LOWER_LIMIT),
        )
    wanting = ahead.willpower < min(care.least_willpower, ahead.most_willpower)
    if wanting and _FESTIVAL not in planned and ahead.limit < care.limit_to_calm:
        yield Move(
            QueueAction(action=_FESTIVAL),
            WillpowerLow(ahead.willpower),
            counsel.motives(Aim.RAISE_WILLPOWER),
        )


def _refusals(counsel: Counsel, ahead: Nation) -> Iterator[Move]:
    events = {event.name: event for event in counsel.view.tables(MandateTables).events}
    for matter, looming in counsel.decisions(Looming):
        attribute = REDUCES.get(looming.event)
        at_risk = attribute and not ahead.warded and _last_dots(counsel, ahead, attribute)
        price = refusal_price(ahead, events[looming.event])
        if attribute and at_risk and _can_bear(counsel, ahead, price):
            reason = AttributeThreatened(looming.event, attribute, by_refusing=True)
            yield Move(
                Answer(matter=matter, option=REFUSE.id), reason, counsel.motives(Aim.REFUSE_EVENT)
            )


def _last_dots(counsel: Counsel, nation: Nation, attribute: str) -> bool:
    return 0 < nation.rating(attribute) <= counsel.view.tables(MandateTables).caretaker.dots_guarded


def _can_bear(counsel: Counsel, nation: Nation, strain: int) -> bool:
    most = counsel.view.tables(MandateTables).caretaker.most_limit
    return nation.in_break or nation.limit + strain <= most
