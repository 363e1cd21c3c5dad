"""Whether a nation has agreed beforehand to another's Diplomatic action."""

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.signals import PeaceMade
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.rounds.agendas import agenda_of
from demesne_rules.systems.mandate.tables import Entry, MandateTables, Mark

AGREED_DIFFICULTY = 1


class Consent(CourtEntity, tag="mandate.consent"):
    """Kept under the nation that gives it. It serves for one success."""

    doer: DomainId
    action: str

    @property
    def key(self) -> str:
        return f"{self.domain}\n{self.doer}\n{self.action}"

    def known_to(self, viewer: Audience) -> bool:
        return viewer in (court(self.domain), court(self.doer))


def consents_of(world: World, nation: DomainId) -> list[Consent]:
    """Those given and those received."""
    return [*world.where(Consent, "domain", nation), *world.where(Consent, "doer", nation)]


def ends_war(entry: Entry) -> bool:
    return Mark.DIPLOMATIC in entry.keywords and Mark.WAR in entry.keywords


def is_offer(entry: Entry) -> bool:
    """Of peace or of a treaty. The other Diplomatic actions cost their target something."""
    return ends_war(entry) or Mark.TREATY in entry.keywords


def _given(deed: Deed) -> Consent | None:
    wanted = Consent(domain=deed.target, doer=deed.actor, action=deed.entry.name)
    return deed.game.find(Consent, wanted.key)


def has_agreed(deed: Deed) -> bool:
    """In so many words, by a standing choice, or by asking for the same thing this round."""
    if Mark.DIPLOMATIC not in deed.entry.keywords:
        return False
    if _given(deed):
        return True
    return is_offer(deed.entry) and (deed.other.standing.offers == "accept" or _asks_too(deed))


def _asks_too(deed: Deed) -> bool:
    agenda, tables = agenda_of(deed.game, deed.target), deed.game.tables(MandateTables)
    plans = (*agenda.plans, *agenda.played)
    asked = (tables.entry(plan.action) for plan in plans if deed.actor in plan.targets)
    return any(each == deed.entry or (ends_war(each) and ends_war(deed.entry)) for each in asked)


def use_consent(deed: Deed) -> None:
    if consent := _given(deed):
        deed.game.remove(consent)


def drop_consent_to_peace(game: Game, peace: PeaceMade) -> None:
    """What was agreed in one war must not end the next."""
    tables, (one, other) = game.tables(MandateTables), peace
    for consent in consents_of(game, one):
        if other in (consent.domain, consent.doer) and ends_war(tables.entry(consent.action)):
            game.remove(consent)
