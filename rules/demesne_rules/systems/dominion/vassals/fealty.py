"""Oaths between rulers, and how the salt tax is paid."""

from collections.abc import Sequence

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision, Option, Stance, ask_ruler, waiting
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Keyword
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import is_at_war
from demesne_rules.realm.domains.domains import (
    Domain,
    lieges_of,
    name_of,
    other_domain,
    overlord_of,
)
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.dominion.confidence.bands import percent
from demesne_rules.systems.dominion.economy.wages import troop_wages
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.lordship import (
    Dues,
    Government,
    Lordship,
    Way,
    own_vassal,
    record_gain,
    ruler_of,
)
from demesne_rules.systems.dominion.vassals.war import recall_summonses

AGREE = Option("agree", "Agree")
REFUSE = Option("refuse", "Refuse")


class Consent(Decision):
    """Something that one ruler asks of another. Silence is a no."""

    def options(self, world: World) -> Sequence[Option]:
        return AGREE, REFUSE

    def default(self, world: World) -> Option:
        return REFUSE


def consent_to(name: str) -> Custom:
    return Custom(name, "refuse", (Stance("agree", AGREE.id), Stance("refuse", REFUSE.id)))


def liege_of(world: World, domain: Domain) -> DomainId:
    liege = overlord_of(world, domain.id)
    if liege is None:
        raise Refusal(f"{domain.name} is sworn to nobody. /fealty offer proposes an oath.")
    return liege


def set_overlord(game: Game, vassal: DomainId, liege: DomainId | None) -> None:
    game.put(game.get(Domain, vassal).with_(overlord=liege))
    game.put(game.get(Lordship, vassal).with_(sworn=game.week))
    game.put(game.get(Government, vassal).with_(dues=Dues.COIN, duty_visits=0))


def terms(world: World, start: str = "from next month") -> list[Line]:
    tables = world.tables(DominionTables)
    return [
        Line("Salt tax", f"{percent(tables.salt_tax)} of all income", start),
        Line("Duty visits", f"{tables.duty_visits} a year"),
    ]


def _check_oath(world: World, vassal: DomainId, liege: DomainId) -> None:
    low, high = world.get(Lordship, vassal), world.get(Lordship, liege)
    if (overlord := overlord_of(world, vassal)) is not None:
        sworn = f"{name_of(world, vassal)} is sworn to {name_of(world, overlord)}"
        raise Refusal(f"{sworn}, and must renounce that oath first.")
    if vassal in lieges_of(world, liege):
        above = f"{name_of(world, vassal)} already stands above {name_of(world, liege)}"
        raise Refusal(f"Fealty cannot run in a circle: {above}.")
    if low.dominion_title.rank > high.dominion_title.rank:
        raise Refusal(f"The {low.dominion_title.shown} cannot swear to {high.dominion_title.one}.")


class OfferFealty(RulerOrder, tag="offer-fealty"):
    """Offer one's own oath to `liege`, or ask for that of `vassal`."""

    liege: str | None = None
    vassal: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        if (self.liege is None) == (self.vassal is None):
            raise Refusal("Name either a liege to swear to, or a vassal to swear to you.")
        other = other_domain(game, domain, self.liege or self.vassal or "")
        vassal, liege = (domain.id, other.id) if self.liege else (other.id, domain.id)
        _check_oath(game, vassal, liege)
        if any((oath.vassal, oath.liege) == (vassal, liege) for oath in waiting(game, Oath)):
            raise Refusal("That oath has been proposed already, and awaits an answer.")
        if self.liege:
            game.confirm(Report(f"Offer your oath to {other.name}?", lines=terms(game)))
        ask_ruler(game, Oath(domain=other.id, vassal=vassal, liege=liege))
        return f"{domain.name} proposed an oath of fealty to {other.name}."


class Oath(Consent, tag="dominion.oath"):
    custom = consent_to("oaths of fealty")

    vassal: DomainId
    liege: DomainId

    def asked_by(self) -> DomainId:
        return self.vassal if self.domain == self.liege else self.liege

    def present(self, world: World) -> Report:
        if self.domain == self.liege:
            text = f"A messenger from {ruler_of(world, self.vassal)} offers you fealty."
        else:
            text = f"A messenger from {ruler_of(world, self.liege)} asks you to swear fealty."
        title = f"An oath from {name_of(world, self.vassal)} to {name_of(world, self.liege)}"
        return Report(title, text, terms(world))

    def hindrance(self, world: World, option: str) -> str:
        try:
            _check_oath(world, self.vassal, self.liege)
        except Refusal:
            return "the oath can no longer be sworn" * (option == AGREE.id)
        return ""

    def resolve(self, game: Game, option: str, words: str) -> None:
        title = self.present(game).title
        if option == REFUSE.id:
            asker = self.vassal if self.domain == self.liege else self.liege
            text = f"{name_of(game, self.domain)} has not agreed to it."
            game.tell(court(asker), Report(title, text, tone="bad"))
            return
        _check_oath(game, self.vassal, self.liege)
        set_overlord(game, self.vassal, self.liege)
        record_gain(game, self.liege, Way.ENFEOFFMENT, self.vassal)
        vassal, liege = ruler_of(game, self.vassal), ruler_of(game, self.liege)
        text = f"Before witnesses, {vassal} kneels to {liege}."
        game.tell(EVERYONE, Report(title, text))
        for party in (self.vassal, self.liege):
            game.tell(court(party), Report(title, text, terms(game)))


class Renounce(RulerOrder, tag="renounce"):
    """End one's own oath, or release `vassal` from theirs."""

    vassal: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        vassal = domain if self.vassal is None else own_vassal(game, domain, self.vassal)
        liege = liege_of(game, vassal)
        verb = "renounces" if self.vassal is None else "is released from"
        news = f"{vassal.name} {verb} its oath to {name_of(game, liege)}"
        effect = (
            "The salt tax stops after this month. Any arrears stand until paid with /domain pay."
        )
        game.confirm(Report(f"{news}?", f"Everyone will hear of it. {effect}", tone="bad"))
        set_overlord(game, vassal.id, None)
        recall_summonses(game, liege, vassal.id)
        game.tell(EVERYONE, Report(news, f"{vassal.name} now stands alone.", tone="bad"))
        for party in (vassal.id, liege):
            game.tell(court(party), Report(news, effect, tone="bad"))
        return f"{news}."


class SetDues(RulerOrder, tag="dues"):
    how: Keyword[Dues]

    def rule(self, game: Game, domain: Domain) -> str:
        liege = liege_of(game, domain)
        lord = name_of(game, liege)
        if game.get(Government, domain.id).dues is self.how:
            raise Refusal(f"Your salt tax is already set to: {self.how}.")
        if self.how is Dues.TROOPS:
            if any(offer.vassal == domain.id for offer in waiting(game, TroopDues)):
                raise Refusal(f"{lord} has yet to answer your last offer of troops.")
            wages = troop_wages(game, domain.id, is_at_war(game, domain.id))
            ask_ruler(game, TroopDues(domain=liege, vassal=domain.id, wages=wages))
            return f"{domain.name} offered {lord} troops in place of salt tax."
        if self.how is Dues.WITHHELD:
            warning = f"{lord} will be told. All of it, services too, is then owed in coin."
            game.confirm(Report("Withhold the salt tax?", warning, tone="bad"))
        return _change_dues(game, domain.id, liege, self.how)


class TroopDues(Consent, tag="dominion.troop-dues"):
    custom = consent_to("troops as dues")

    vassal: DomainId
    wages: int

    def asked_by(self) -> DomainId:
        return self.vassal

    def present(self, world: World) -> Report:
        text = "Your vassal would keep troops for you, and count their wages against the salt tax."
        title = f"Troops from {name_of(world, self.vassal)} in place of salt tax"
        return Report(title, text, [Line("Their wages now", f"{gp(self.wages)} a month")])

    def hindrance(self, world: World, option: str) -> str:
        gone = option == AGREE.id and overlord_of(world, self.vassal) != self.domain
        return f"{name_of(world, self.vassal)} is no longer your vassal" * gone

    def resolve(self, game: Game, option: str, words: str) -> None:
        if option == REFUSE.id:
            text = f"{name_of(game, self.domain)} has not agreed to it."
            game.tell(court(self.vassal), Report(self.present(game).title, text, tone="bad"))
        elif overlord_of(game, self.vassal) != self.domain:
            raise Refusal(f"{name_of(game, self.vassal)} is no longer your vassal.")
        else:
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
    manner = {
        Dues.COIN: "pays in coin and services, and clears any arrears as it can",
        Dues.TROOPS: "counts its troops' wages against what it owes",
        Dues.WITHHELD: "withholds what it owes",
    }[how]
    summary = f"From next month, {name_of(game, vassal)} {manner}."
    for party in (vassal, liege):
        game.tell(court(party), Report(f"The salt tax due to {name_of(game, liege)}", summary))
    return summary
