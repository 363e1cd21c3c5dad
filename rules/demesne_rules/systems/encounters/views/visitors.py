"""Visitors, and what they leave behind: leases, favours and belongings."""

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.effects import Belonging, Gain
from demesne_rules.realm.views.effects import as_reward, describe, in_one_line, outcome, proposal
from demesne_rules.realm.views.incidents import ruling_card, verdict
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.views.encounters import encounter_card
from demesne_rules.systems.encounters.views.wilderness import stock_account
from demesne_rules.systems.encounters.visitors.belongings import (
    BelongingUsed,
    CrossingOff,
    Expedition,
    ExpeditionEnded,
)
from demesne_rules.systems.encounters.visitors.favours import EFFECTS, Favour
from demesne_rules.systems.encounters.visitors.gifts import Recruits
from demesne_rules.systems.encounters.visitors.leases import (
    Access,
    LeaseEnded,
    LeasePaid,
    LeaseTried,
)
from demesne_rules.systems.encounters.visitors.visitors import QuestOffer, Visit, VisitAccepted
from demesne_rules.systems.encounters.wording import fill

words = Wording()


@words
def _visit(visit: Visit, reader: Reader) -> Report:
    (offer,) = describe(reader, visit.boon) or [Line("", visit.boon.in_short)]
    match visit.boon:
        case Gain(people=None):
            offer = offer._replace(label="Coin")
        case Gain():
            offer = offer._replace(label="New people")
        case Belonging():
            offer = offer._replace(label="On offer")
    lines = [offer]
    if visit.price:
        lines.append(Line("Price", gp(visit.price)))
    if obstacle := visit.obstacle(reader.view):
        lines.append(Line("Not possible now", obstacle))
    return encounter_card(visit, reader, lines)


@words
def _quest_offer(offer: QuestOffer, reader: Reader) -> Report:
    quest = offer.commission
    task = Line("Quest", quest.task(reader.view), f"within {counted(quest.weeks, 'week')}")
    return encounter_card(offer, reader, [task, as_reward(reader, quest.reward)])


@words
def _accepted(fact: VisitAccepted, reader: Reader) -> Report:
    visit, row = fact.visit, fact.visit.row(reader.view)
    lines = outcome(reader, fact.changes, [visit.boon])
    if isinstance(visit.boon, Belonging):
        lines[-1] = lines[-1]._replace(working="/domain use when you want it")
    if fact.unasked:
        title, text = visit.title(reader.view), visit.told(reader.view)
    elif visit.words:
        # The stock sequel could contradict a story that the DM wrote.
        title, text = f"{visit.title(reader.view)}: accepted", ""
    else:
        title, text = row.sequel, fill(reader.aside(row.accepted), visit.slots)
    return Report(title, text, lines, tone="good", result=in_one_line(lines))


@words
def _recruits(recruits: Recruits, reader: Reader) -> Report:
    return proposal(Line(recruits.name, recruits.in_short, "or a levy under way is ready at once"))


@words
def _favour(favour: Favour, reader: Reader) -> Report:
    return proposal(Line("Favour", favour.in_short, EFFECTS[favour.kind]))


@words
def _access(access: Access, reader: Reader) -> Report:
    whole = f"{gp(access.monthly * access.months)} over {counted(access.months, 'month')}"
    if access.risky:
        percents = reader.view.tables(EncounterTables).lease_percents
        sums = (gp(access.monthly * percent // 100 * access.months) for percent in percents)
        term = counted(access.months, "month")
        whole = f"over {term}, at even odds, {listed(sums, 'or')}"
    return proposal(Line(access.name, access.in_short, whole))


@words
def _lease_tried(fact: LeaseTried, reader: Reader) -> Report:
    lease = fact.lease
    whole = f"{gp(lease.monthly * lease.payments)} over {counted(lease.payments, 'month')}"
    line = Line("It pays", f"{gp(lease.monthly)} a month", f"{fact.percent}% of its best; {whole}")
    return Report(f"{lease.name}: the first reckoning", lines=[line], result=line.plain)


@words
def _lease_paid(fact: LeasePaid, reader: Reader) -> Report:
    lines = [change.line(change.working) for change in fact.changes]
    if fact.in_revolt:
        return Report(f"{fact.name}: its land is in revolt", lines=lines, tone="bad")
    return Report(fact.name, lines=lines, tone="good")


@words
def _lease_ended(fact: LeaseEnded, reader: Reader) -> Report:
    text = "The land on which it was worked is no longer yours."
    return Report(f"{fact.name} has ended", text, tone="bad")


@words
def _crossing_off(fact: CrossingOff, reader: Reader) -> Report:
    return Report(f"Cross off {fact.item}?", "It leaves your sheet, and the DM is told.")


@words
def _belonging_used(fact: BelongingUsed, reader: Reader) -> Report:
    deed = "gives up" if fact.discarded else "uses"
    title = f"{name_of(reader.view, fact.domain)} {deed} a belonging"
    line = Line("Crossed off", fact.item)
    return Report(title, fact.how, [line], result=line.plain)


@words
def _expedition(ruling: Expedition, reader: Reader) -> Report:
    title = f"Ruling: an expedition from {ruling.realm(reader.view)}"
    advice = Line("Approve if the treasure is found. If you refuse, they keep the map.")
    return ruling_card(ruling, reader.view, title, [Line("Following", ruling.topic)], advice)


@words
def _expedition_ended(fact: ExpeditionEnded, reader: Reader) -> Report:
    ruling, account = fact.ruling, stock_account(reader, "expedition", won=fact.won)
    the_map = Line("Crossed off" if fact.won else "Kept", ruling.topic)
    return verdict(fact, reader, ruling.heading_for(won=fact.won), account, the_map)
