"""The DM changes a domain's ruler. Under the dominion rules a title and the people follow."""

from demesne_rules.engine.audience import UserId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.words.text import Keyword, Name, alike, capital, named
from demesne_rules.realm.domains.corulers import confirm_parting, set_rulers
from demesne_rules.realm.domains.domains import Domain, still_standing
from demesne_rules.realm.domains.rulers import check_name, seat_of
from demesne_rules.realm.domains.succession import WouldSucceed, outgoing, pass_the_seat
from demesne_rules.realm.signals import Acceded
from demesne_rules.systems.dominion.confidence.succession import (
    Abilities,
    SuccessionAsked,
    meet_the_people,
)
from demesne_rules.systems.dominion.system import DOMINION
from demesne_rules.systems.dominion.tables import Alignment
from demesne_rules.systems.dominion.vassals.dignities import dignity_of, seated
from demesne_rules.systems.dominion.vassals.lordship import Lordship


class Succession(DmOrder, tag="succession"):
    domain: str
    name: Name | None = None
    """The new ruler's, if they are not the named heir."""
    alignment: Keyword[Alignment] = Alignment.NEUTRAL
    abilities: Abilities | None = None
    player: UserId | None = None
    """Who plays the new ruler, if not the same people as before."""
    heir: bool | None = None
    """Whether the title passes on. Unless the DM says, it does while the players stay.

    If not, the named heir is passed over too.
    """
    drop_pending: bool = False

    def alternative(self) -> "Succession":
        return self.with_(drop_pending=True)

    def decree(self, game: Game) -> str:
        domain = still_standing(named(game.all(Domain), self.domain, "domain"))
        if self.alignment is not Alignment.NEUTRAL or self.abilities is not None:
            game.require(DOMINION.name)
        newcomer = None if self.player in domain.players else self.player
        old, successor = outgoing(game, domain.id), self._successor(game, domain)
        is_heir = successor is not None and successor == seat_of(game, domain.id).heir
        asked = WouldSucceed(domain.id, successor, is_heir, self.player is not None)
        warning: Fact = asked
        lordship = None
        if game.plays(DOMINION.name):
            held = lordship = game.get(Lordship, domain.id)
            inherits = newcomer is None if self.heir is None else self.heir
            if not inherits:
                own = None if newcomer is None else dignity_of(game, newcomer)
                lordship = seated(game, held, own)
            warning = SuccessionAsked(asked, held.title, lordship.title, inherits)
        confirm_parting(game, domain, warning, drop=self.drop_pending)
        if self.player is not None:
            set_rulers(game, domain, ())
            set_rulers(game, domain, (self.player,))
        if newcomer is not None:
            game.signal(Acceded(domain.id))
        if lordship:
            game.put(lordship)
        pass_the_seat(game, domain.id, old, successor)
        if lordship:
            meet_the_people(game, domain.id, self.alignment, self.abilities)
        new = outgoing(game, domain.id)
        news = f"{capital(new)} takes the seat." if new else f"{domain.name} has a new ruler."
        game.log(domain.id, news)
        return news

    def _successor(self, game: Game, domain: Domain) -> str | None:
        heir = seat_of(game, domain.id).heir
        if self.name is None:
            return None if self.heir is False else heir
        if heir and alike(heir, self.name):
            return heir
        check_name(game, domain.name, self.name)
        return self.name
