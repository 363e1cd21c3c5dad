"""Meeting threats and uprisings: at good odds, or with as many hirelings as make them so."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.sandbox import Sandbox
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.incidents.sorties import Excuse, Odds, Quarry, odds_against
from demesne_rules.realm.incidents.threats import Threat
from demesne_rules.realm.military.forces import Unit, forces_of
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.regrouping import Disband
from demesne_rules.realm.military.tables import monthly_wage
from demesne_rules.realm.npc.moves import Counsel, Motive, Move, Reason
from demesne_rules.realm.npc.tables import RulerTables

HIRELINGS = "Hired spears"


class OddsAreGood(Reason):
    foe: str
    chance: Fraction


class TooFewTroops(Reason):
    foe: str
    chance: Fraction
    count: int
    """To be hired."""


class HirelingsIdle(Reason):
    force: str


def meet(counsel: Counsel, quarry: Quarry, order: Order, foe: str, urgency: int) -> Iterator[Move]:
    """`order` is the one that sends troops against it."""
    odds = odds_against(counsel.view, quarry)
    if any(excuse is Excuse.ENGAGED for _, excuse in odds.staying):
        return
    if not odds.lacking:
        yield Move(order, OddsAreGood(foe, odds.chance, place=quarry.hex), {Motive.SAFETY: urgency})
    elif (hire := _hirelings(counsel, odds)) and _would_do(counsel, quarry, hire):
        reason = TooFewTroops(foe, odds.chance, hire.count, place=quarry.hex)
        yield Move(hire, reason, {Motive.SAFETY: urgency - 1})


def _hirelings(counsel: Counsel, odds: Odds) -> Hire | None:
    """They are paid for one month, since they are dismissed after the fight."""
    most = counsel.purse // max(1, monthly_wage(counsel.view, [Unit(count=1)]))
    margin = odds.fight.defender.strength * counsel.view.tables(RulerTables).margin_percent // 100
    count = min(most, odds.lacking + margin)
    return Hire(count=count, name=HIRELINGS) if count >= odds.lacking else None


def _would_do(counsel: Counsel, quarry: Quarry, hire: Hire) -> bool:
    """They gather at the seat, which may be too far from the foe."""
    trial = Sandbox(counsel.view)
    try:
        with trial.attempt():
            hire.rule(trial, counsel.domain)
    except Refusal:
        return False
    return not odds_against(trial, quarry).lacking


def meet_threats(counsel: Counsel) -> Iterator[Move]:
    for matter, threat in counsel.decisions(Threat):
        ways = [each for each in threat.options(counsel.view) if threat.is_fought_by(each.id)]
        if ways and not threat.overtaken(counsel.view):
            answer = Answer(matter=matter, option=ways[0].id)
            yield from meet(counsel, threat.quarry(), answer, str(threat.foe), urgency=9)


def dismiss_hirelings(counsel: Counsel) -> Iterator[Move]:
    """It scores least, so it comes after any fight that they were hired for."""
    for force in forces_of(counsel.view, counsel.domain.id):
        if force.name.startswith(HIRELINGS):
            yield Move(Disband(force=force.name), HirelingsIdle(force.name), {Motive.THRIFT: 1})
