"""What the clock has to do besides the next turn, worked out afresh after each change."""

from dataclasses import replace
from datetime import datetime, timedelta

from demesne_bot.service.store import Sitting, Snapshot
from demesne_bot.storage.tables import members
from demesne_rules.engine.audience import DM
from demesne_rules.engine.matters import Matter, Stage
from demesne_rules.realm.desk.approvals import holding_up_the_turn, hours_until_automatic
from demesne_rules.realm.desk.standing import is_away
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.goals.campaign_end import has_ended

GRACE = timedelta(minutes=1)
"""Between the last ruler's being ready and the turn, for second thoughts."""

_MOST_SET_BACK = timedelta(days=30)
"""Beyond this, it is the host's earlier time that is taken to have been wrong."""


async def plan(sitting: Sitting) -> None:
    if has_ended(sitting.world):
        set_deadline(sitting, None, sitting.world.turn)
        sitting.campaign = sitting.campaign.planning(ended=True, approvals={}, early_at=None)
        return
    campaign, world = sitting.campaign, sitting.world
    agenda, deadline = campaign.agenda, campaign.next_turn_at
    approvals = {
        matter.id: agenda.approvals.get(matter.id, sitting.now + timedelta(hours=hours))
        for matter in world.where(Matter, "stage", Stage.EVENT)
        if (hours := hours_until_automatic(world, matter)) is not None
    }
    early = deadline is not None and campaign.pace.early and await _all_is_ready(sitting)
    sitting.campaign = campaign.planning(
        ended=False,
        approvals=approvals,
        held=agenda.held and deadline is not None and bool(holding_up_the_turn(world)),
        early_at=(agenda.early_at or sitting.now + GRACE) if early else None,
    )


def set_deadline(at: Snapshot, deadline: datetime | None, turn: int) -> None:
    """Each turn has one reminder, however often its deadline moves."""
    campaign, remind_at = at.campaign, None
    if deadline and (ran_at := _ran_since(at, deadline)):
        # The host's clock has been set back, and this time has had its turn.
        deadline = campaign.pace.end_of_turn_begun(ran_at)
    if deadline is not None and campaign.agenda.reminded_turn != turn:
        remind_at = deadline - campaign.pace.notice(deadline)
    at.campaign = campaign.with_(next_turn_at=deadline).planning(
        remind_at=remind_at, held=False, paused_deadline=None
    )


def with_next_turn(held: Snapshot, deadline: datetime | None) -> Snapshot:
    """The clock as it will stand once this turn has run, which the turn's own news tells."""
    at = replace(held)
    set_deadline(at, deadline, held.world.turn + 1)
    at.campaign = at.campaign.planning(ran_at=_ran_since(at, at.now) or at.now)
    return at


def _ran_since(at: Snapshot, moment: datetime) -> datetime | None:
    ran_at = at.campaign.agenda.ran_at
    return ran_at if ran_at and moment <= ran_at < moment + _MOST_SET_BACK else None


async def unready(sitting: Sitting) -> list[Domain]:
    """The players' domains that are not away, and of which no ruler has said that it is ready."""
    world = sitting.world
    active = [d for d in world.all(Domain) if d.players and not is_away(world, d.id)]
    users = (user for domain in active for user in domain.players)
    rulers = await members.of(sitting.db, sitting.campaign.id, users)
    return [d for d in active if all(rulers[user].ready_turn != world.turn for user in d.players)]


async def _all_is_ready(sitting: Sitting) -> bool:
    world = sitting.world
    # With everyone away, turn after turn would otherwise run at once.
    anyone = any(d.players and not is_away(world, d.id) for d in world.all(Domain))
    return anyone and not world.where(Matter, "audience", DM) and not await unready(sitting)
