"""Naming a domain's ruler and heir."""

from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Name, alike, folded
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.domains.rulers import bare_name, check_name, ruler_name, seat_of

NOBODY = "nobody"


class NameRuler(RulerOrder, tag="name-ruler"):
    """A change of name, which is no event in the game and is announced to nobody."""

    name: Name | None = None
    heir: Name | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        if self.name is None and self.heir is None:
            raise Refusal("Give the ruler's name, the heir's, or both.")
        old = seat_of(game, domain.id)
        new = old.with_(name=self.name or old.name, heir=self.heir or old.heir)
        if self.heir and folded(self.heir) == NOBODY:
            new = new.with_(heir=None)
        for name in (new.name, new.heir):
            if name and name not in (old.name, old.heir):
                check_name(game, domain.name, name)
        bare = [bare_name(name, domain.name) for name in (new.name, new.heir) if name]
        if bare[1:] and alike(*bare):
            raise Refusal(
                "The ruler and the heir need different names. "
                "For the heir to take the seat, ask the DM for a succession."
            )
        if new != old:
            game.put(new)
        heir = f"The heir is {new.heir}." if new.heir else "No heir is named."
        return f"The seat is held by {ruler_name(game, domain.id)}. {heir}"
