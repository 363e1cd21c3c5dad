"""The facts that rulers remember under any rules. Each is known to the court that learns it."""

from collections.abc import Iterator

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.calendar import YEAR
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.alliances import AllyAnswered
from demesne_rules.realm.diplomacy.conquest import DomainFell
from demesne_rules.realm.diplomacy.demands import TributeOffer, TributeStopped
from demesne_rules.realm.diplomacy.offers import Offer, OfferDeclined, OfferMade
from demesne_rules.realm.diplomacy.peace import Peace
from demesne_rules.realm.diplomacy.relations import allies_of, enemies_of
from demesne_rules.realm.diplomacy.tribute import PaymentSealed
from demesne_rules.realm.diplomacy.war_and_peace import WarBegan, WarEnded, WarEndedTreaties
from demesne_rules.realm.domains.domains import Domain, vassals_of
from demesne_rules.realm.land.hexes import Hex, hexes_of
from demesne_rules.realm.land.settling import LandClaimed, holders_beside
from demesne_rules.realm.land.tenure import LandPassed
from demesne_rules.realm.military.sieges.occupation import LandTaken
from demesne_rules.realm.military.sightings.spying import SpyCaught
from demesne_rules.realm.money.payments import PaymentMade
from demesne_rules.realm.npc.purse import coin_income
from demesne_rules.realm.npc.rivals.memory import Lesson, recalled
from demesne_rules.realm.npc.rivals.neighbours import nearest_domains
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables


def lessons(world: World, fact: Fact) -> Iterator[Lesson]:
    match fact:
        case PaymentMade(domain=payer, payee=payee, amount=amount, debts=debts) if not debts:
            yield _gift(world, payee, payer, amount)
        case PaymentSealed(payment=payment):
            yield Lesson(payment.payer, payment.payee, Act.PAID_OFF)
            yield _gift(world, payment.payee, payment.payer, payment.coin)
        case TributeStopped(domain=payer, tributes=tributes):
            yield from (Lesson(each.payee, payer, Act.BROKEN_WORD) for each in tributes)
        case WarBegan(attacker=attacker, defender=defender):
            yield Lesson(defender, attacker, Act.ATTACK)
            yield from _both(attacker, defender, Act.WAR)
            if _broke_a_peace(world, attacker, defender):
                yield Lesson(defender, attacker, Act.BROKEN_WORD)
        case WarEnded(sides=(one, other)):
            yield from _both(one, other, Act.PEACE)
        case WarEndedTreaties(sides=(attacker, defender)):
            yield Lesson(defender, attacker, Act.BROKEN_WORD)
        case AllyAnswered(domain=ally, defender=defender, joined=joined):
            yield Lesson(defender, ally, Act.HELP if joined else Act.BROKEN_WORD)
        case LandTaken(victor=victor, loser=loser, place=str(seat)):
            yield Lesson(loser, victor, Act.LAND_TAKEN)
            yield Lesson(victor, loser, Act.LAND_WON)
            if not world.get(Hex, seat).hidden:
                yield from (Lesson(each, loser, Act.SETBACK) for each in vassals_of(world, loser))
            yield from _envy(world, victor)
            yield from _menace(world, victor, loser)
        case DomainFell(victor=victor, loser=loser):
            yield from _tyranny(world, victor, loser)
        case LandClaimed(domain=settler, region=region):
            beside = holders_beside(world, region)
            yield from (Lesson(each, settler, Act.ENCROACHMENT) for each in beside)
            yield from _envy(world, settler)
        case LandPassed(taker=taker):
            yield from _envy(world, taker)
        case SpyCaught(domain=host, sender=master):
            yield Lesson(host, master, Act.SPY)
        case OfferMade(offer=offer) if sender := offer.asked_by():
            if is_demand(offer):
                yield Lesson(sender, offer.domain, Act.THREATENED)
                yield Lesson(offer.domain, sender, Act.DEMAND)
            else:
                act = Act.SUED if isinstance(offer, Peace) else Act.COURTED
                yield Lesson(sender, offer.domain, act)
        case OfferDeclined(offer=TributeOffer() as offer) if is_demand(offer):
            yield Lesson(offer.sender, offer.domain, Act.DEFIANCE)


def is_demand(offer: Offer) -> bool:
    return isinstance(offer, TributeOffer) and offer.payment.payer == offer.domain


def _broke_a_peace(world: World, attacker: DomainId, defender: DomainId) -> bool:
    """One of under a year. To stand by an ally is no breach."""
    peace, enemies = recalled(world, defender, Act.PEACE, attacker), enemies_of(world, defender)
    if peace is None or world.week - peace.week >= YEAR or attacker not in enemies:
        return False
    return not any(ally in enemies for ally in allies_of(world, attacker))


def _envy(world: World, gainer: DomainId) -> Iterator[Lesson]:
    for other in _outgrown(world, gainer, world.tables(RivalTables).envy_percent):
        yield Lesson(other, gainer, Act.ENVY)


def _menace(world: World, victor: DomainId, loser: DomainId) -> Iterator[Lesson]:
    """Whoever takes land from a greater power frightens nobody."""
    view, percent = world.seen_by(EVERYONE), world.tables(RivalTables).menace_percent
    if 100 * len(hexes_of(view, victor)) >= percent * len(hexes_of(view, loser)):
        yield from (Lesson(each, victor, Act.MENACE) for each in _outgrown(world, victor, percent))


def _tyranny(world: World, victor: DomainId, loser: DomainId) -> Iterator[Lesson]:
    """For each ruler whom its realm now dwarfs. Whoever brings down a tyrant is not one."""
    view, percent = world.seen_by(EVERYONE), world.tables(RivalTables).tyrant_percent
    realm = {victor, loser, *vassals_of(view, victor)}
    size = sum(len(hexes_of(view, each)) for each in realm)
    for other in view.all(Domain):
        is_dwarfed = 100 * size >= percent * len(hexes_of(view, other.id))
        if is_dwarfed and other.id != loser and not recalled(world, other.id, Act.TYRANNY, loser):
            yield Lesson(other.id, victor, Act.TYRANNY)


def _outgrown(world: World, gainer: DomainId, percent: int) -> Iterator[DomainId]:
    """The neighbours against whose land it has so much, by the map that everyone sees."""
    view = world.seen_by(EVERYONE)
    size = len(hexes_of(view, gainer))
    for other in nearest_domains(view, gainer) if size else ():
        if 100 * size >= percent * len(hexes_of(view, other.id)):
            yield other.id


def _both(one: DomainId, other: DomainId, act: Act) -> tuple[Lesson, Lesson]:
    return Lesson(one, other, act), Lesson(other, one, act)


def _gift(world: World, payee: DomainId, payer: DomainId, coin: int) -> Lesson:
    income = max(1, coin_income(world.seen_by(court(payee)), payee))
    return Lesson(payee, payer, Act.GIFT, min(100, 100 * coin // income))
