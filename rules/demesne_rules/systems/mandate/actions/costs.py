"""What an action costs the nation and its leaders."""

from typing import NamedTuple

from demesne_rules.engine.facts import DomainFact
from demesne_rules.systems.mandate.actions.contests import champion_of
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.leaders.leaders import Leader, Right, holder_of
from demesne_rules.systems.mandate.nations.backgrounds import patron_dots
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.rounds.agendas import agenda_of
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import MandateTables

MAINTAIN_PEACE = "Maintain Peace"


class Cost(NamedTuple):
    limit: int
    willpower: int
    motes: int
    """What the legitimate sorcerer commits in place of Willpower."""


def cost_of(deed: Deed) -> Cost:
    game, entry, plan = deed.game, deed.entry, deed.plan
    limit = patron_dots(game, deed.actor) if entry.limit == "Patron" else entry.limit
    willpower = deed.size if entry.willpower == "Magnitude" else entry.willpower
    if plan.channel:
        limit += game.one(MandateSettings).channel_limit
    effort = int(plan.effort or bool(plan.channel))
    covered = 0
    if plan.motes_pay:
        # As much as the motes stretch to, once the sorcerer's own Excellency is paid for.
        payer, lead = holder_of(game, deed.actor, Right.PAY), plan.lead
        spare = payer.free_motes - (lead.motes if lead and deed.leader == payer else 0)
        covered = max(0, min(willpower, spare // mote_price(deed)))
    return Cost(
        0 if deed.own.in_break else limit, willpower - covered + effort, covered * mote_price(deed)
    )


def after_strain(deed: Deed) -> Nation:
    """The doer, with the Limit that the deed costs."""
    return deed.own.strained(cost_of(deed).limit + replaces_flaw(deed))


def sure_to_break(deed: Deed) -> bool:
    """Whether its doer is in Limit Break once it is paid for.

    Before the round, nobody knows how much an earlier Maintain Peace will take off.
    """
    calming = any(plan.action == MAINTAIN_PEACE for plan in agenda_of(deed.game, deed.actor).tried)
    return after_strain(deed).in_break and (deed.live or not calming)


def mote_price(deed: Deed) -> int:
    return deed.game.tables(MandateTables).leaders.motes


def pay(deed: Deed) -> None:
    """Win or lose."""
    game, cost = deed.game, cost_of(deed)
    game.put(deed.own.strained(cost.limit).heartened(-cost.willpower))
    if cost.motes:
        commit_motes(deed, Right.PAY, cost.motes)
    if (lead := deed.plan.lead) and (leader := deed.leader):
        committed = leader.committed + lead.motes
        game.put(leader.with_(led=leader.led + 1, committed=committed, glory=leader.most_glory))


def commit_motes(deed: Deed, right: Right, motes: int) -> Leader:
    leader = holder_of(deed.game, deed.actor, right)
    used, committed = (*leader.used, right), leader.committed + motes
    return deed.game.put(leader.with_(used=used, committed=committed))


def replaces_flaw(deed: Deed) -> bool:
    """Whether a sorcerer's Virtue stands in for the target's Flaw, which costs it 1 Limit."""
    against = deed.entry.against
    return bool(against and against[1] == deed.other.flaw and champion_of(deed))


class VirtueLent(DomainFact):
    leader: str
    virtue: str
    limit: tuple[int, int]
    """The leader's own, before and after."""


def lend_virtue(deed: Deed) -> VirtueLent | None:
    """The price of a sorcerer's Virtue, if it stands in for the target's."""
    leader = champion_of(deed)
    if leader is None or deed.entry.against is None:
        return None
    virtue = deed.entry.against[1]
    limit = leader.limit + 1 if virtue == leader.curse else leader.limit
    deed.game.put(deed.other.strained(replaces_flaw(deed)))
    deed.game.put(leader.with_(used=(*leader.used, Right.VIRTUE), limit=limit))
    return VirtueLent(deed.target, leader.name, virtue, (leader.limit, limit))
