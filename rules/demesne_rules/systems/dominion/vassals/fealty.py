"""Oaths between rulers, and how the salt tax is paid."""

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Keyword
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.offers import AGREE_OR_REFUSE, Offer, propose
from demesne_rules.realm.diplomacy.relations import is_at_war
from demesne_rules.realm.domains.domains import (
    Domain,
    lieges_of,
    name_of,
    other_domain,
    overlord_of,
)
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.dominion import ways_out
from demesne_rules.systems.dominion.economy.dues import note_dues
from demesne_rules.systems.dominion.economy.wages import troop_wages
from demesne_rules.systems.dominion.vassals.lordship import (
    Dues,
    Government,
    Lordship,
    Way,
    own_vassal,
    record_gain,
)
from demesne_rules.systems.dominion.vassals.war import recall_summonses


class WouldSwear(Fact):
    liege: DomainId


class OathSworn(Fact):
    vassal: DomainId
    liege: DomainId


class OathEnded(Fact):
    vassal: DomainId
    liege: DomainId
    released: bool


class OathWouldEnd(Fact):
    ending: OathEnded


class WouldWithhold(Fact):
    liege: DomainId


class DuesChanged(Fact):
    vassal: DomainId
    liege: DomainId
    how: Dues


def liege_of(world: World, domain: Domain) -> DomainId:
    liege = overlord_of(world, domain.id)
    if liege is None:
        raise Refusal(f"{domain.name} is sworn to nobody.", ways_out.SWEAR)
    return liege


def set_overlord(game: Game, vassal: DomainId, liege: DomainId | None) -> None:
    game.put(game.get(Domain, vassal).with_(overlord=liege))
    game.put(game.get(Lordship, vassal).with_(sworn=game.week))
    game.put(game.get(Government, vassal).with_(dues=Dues.COIN, duty_visits=0))
    if liege is not None:
        note_dues(game, vassal, liege, Dues.COIN)


class OfferFealty(RulerOrder, tag="offer-fealty"):
    """Offer one's own oath to `liege`, or ask for that of `vassal`."""

    liege: str | None = None
    vassal: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        if (self.liege is None) == (self.vassal is None):
            raise Refusal("Name either a liege to swear to, or a vassal to swear to you.")
        other = other_domain(game, domain, self.liege or self.vassal or "")
        vassal, liege = (domain.id, other.id) if self.liege else (other.id, domain.id)
        propose(game, Oath(domain=other.id, vassal=vassal, liege=liege))
        if self.liege:
            game.confirm(WouldSwear(liege))
        return f"{domain.name} proposed an oath of fealty to {other.name}."


class Oath(Offer, tag="dominion.oath"):
    custom = AGREE_OR_REFUSE.custom("oaths of fealty")

    vassal: DomainId
    liege: DomainId

    def asked_by(self) -> DomainId:
        return self.vassal if self.domain == self.liege else self.liege

    def subject(self, world: World) -> str:
        return f"an oath from {name_of(world, self.vassal)} to {name_of(world, self.liege)}"

    def check(self, world: World) -> None:
        vassal, liege = name_of(world, self.vassal), name_of(world, self.liege)
        if (overlord := overlord_of(world, self.vassal)) is not None:
            sworn = f"{vassal} is sworn to {name_of(world, overlord)}"
            raise Refusal(f"{sworn}, and must renounce that oath first.")
        if self.vassal in lieges_of(world, self.liege):
            raise Refusal(f"Fealty cannot run in a circle: {vassal} already stands above {liege}.")
        low, high = (world.get(Lordship, d).dominion_title for d in (self.vassal, self.liege))
        if low.rank > high.rank:
            raise Refusal(f"The {low.shown} cannot swear to {high.one}.")

    def take_effect(self, game: Game) -> None:
        set_overlord(game, self.vassal, self.liege)
        record_gain(game, self.liege, Way.ENFEOFFMENT, self.vassal)
        for audience in (EVERYONE, court(self.vassal), court(self.liege)):
            game.tell(audience, OathSworn(self.vassal, self.liege))


class Renounce(RulerOrder, tag="renounce"):
    """End one's own oath, or release `vassal` from theirs."""

    vassal: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        vassal = domain if self.vassal is None else own_vassal(game, domain, self.vassal)
        liege = liege_of(game, vassal)
        ending = OathEnded(vassal.id, liege, released=self.vassal is not None)
        game.confirm(OathWouldEnd(ending))
        set_overlord(game, vassal.id, None)
        recall_summonses(game, liege, vassal.id)
        for audience in (EVERYONE, court(vassal.id), court(liege)):
            game.tell(audience, ending)
        verb = "is released from" if ending.released else "renounces"
        return f"{vassal.name} {verb} its oath to {name_of(game, liege)}."


class SetDues(RulerOrder, tag="dues"):
    how: Keyword[Dues]

    def rule(self, game: Game, domain: Domain) -> str:
        liege = liege_of(game, domain)
        lord = name_of(game, liege)
        if game.get(Government, domain.id).dues is self.how:
            raise Refusal(f"Your salt tax is already set to: {self.how}.")
        if self.how is Dues.TROOPS:
            wages = troop_wages(game, domain.id, is_at_war(game, domain.id))
            propose(game, TroopDues(domain=liege, vassal=domain.id, wages=wages))
            return f"{domain.name} offered {lord} troops in place of salt tax."
        if self.how is Dues.WITHHELD:
            game.confirm(WouldWithhold(liege))
        return _change_dues(game, domain.id, liege, self.how)


class TroopDues(Offer, tag="dominion.troop-dues"):
    custom = AGREE_OR_REFUSE.custom("troops as dues")

    vassal: DomainId
    wages: int

    def asked_by(self) -> DomainId:
        return self.vassal

    def subject(self, world: World) -> str:
        return "troops in place of salt tax"

    def check(self, world: World) -> None:
        if overlord_of(world, self.vassal) != self.domain:
            raise Refusal(f"{name_of(world, self.vassal)} is no longer your vassal.")

    def take_effect(self, game: Game) -> None:
        _change_dues(game, self.vassal, self.domain, Dues.TROOPS)


class DemandCoin(RulerOrder, tag="demand-coin"):
    """Withdraw one's consent to a vassal's troops in place of salt tax."""

    vassal: str

    def rule(self, game: Game, domain: Domain) -> str:
        vassal = own_vassal(game, domain, self.vassal)
        if game.get(Government, vassal.id).dues is not Dues.TROOPS:
            raise Refusal(f"{vassal.name} does not pay you in troops.")
        return _change_dues(game, vassal.id, domain.id, Dues.COIN)


def _change_dues(game: Game, vassal: DomainId, liege: DomainId, how: Dues) -> str:
    game.put(game.get(Government, vassal).with_(dues=how))
    note_dues(game, vassal, liege, how)
    for party in (vassal, liege):
        game.tell(court(party), DuesChanged(vassal, liege, how))
    return f"From next month, the salt tax of {name_of(game, vassal)} is set to: {how}."
