"""Agreeing beforehand to another nation's Diplomatic action."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import named
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.systems.mandate.actions.consent import AGREED_DIFFICULTY, Consent, ends_war
from demesne_rules.systems.mandate.actions.deeds import demand
from demesne_rules.systems.mandate.nations.nations import nation_named, sheet_of
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import Entry, MandateTables, Mark


def diplomatic_actions(world: World) -> list[Entry]:
    actions = world.tables(MandateTables).actions
    return [entry for entry in actions if Mark.DIPLOMATIC in entry.keywords]


class ConsentGiven(Fact):
    consent: Consent
    difficulty: int | None
    """What the action now has, if agreement eases it."""


class ConsentWithdrawn(Fact):
    consent: Consent


class Agree(RulerOrder, tag="mandate-agree"):
    nation: str
    action: str = "Request Peace"
    withdraw: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        sheet_of(game, domain)
        doer = nation_named(game, self.nation)
        demand(doer != domain.id, "Name a nation other than your own.")
        entry = named(diplomatic_actions(game), self.action, "Diplomatic action")
        consent = Consent(domain=domain.id, doer=doer, action=entry.name)
        name, given = name_of(game, doer), game.find(Consent, consent.key)
        if self.withdraw:
            demand(given, f"You have not agreed to {entry.name} by {name}.")
            game.remove(consent)
            game.tell(court(doer), ConsentWithdrawn(consent))
            return f"{domain.name} no longer agrees to {entry.name} by {name}."
        demand(not given, f"You have already agreed to {entry.name} by {name}.")
        fits = not ends_war(entry) or are_enemies(game, domain.id, doer)
        demand(fits, f"You are not at war with {name}. Name another action.")
        game.put(consent)
        difficulty = AGREED_DIFFICULTY if game.one(MandateSettings).easy_agreement else None
        game.tell(court(doer), ConsentGiven(consent, difficulty))
        return f"{domain.name} agrees to {entry.name} by {name}, until it succeeds once."
