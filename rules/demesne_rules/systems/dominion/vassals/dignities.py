"""A title is its ruler's: it goes with a player who loses or leaves a domain."""

from typing import Self

from pydantic import NonNegativeInt

from demesne_rules.engine.audience import DomainId, UserId
from demesne_rules.engine.edits import Edited
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.dominion.tables import Title
from demesne_rules.systems.dominion.vassals.lordship import Gain, Lordship


class Dignity(PublicEntity, tag="dominion.dignity"):
    """The title and deeds of a player's ruler, kept for the next domain that they gain."""

    user: UserId
    title: Title = Title.BARON
    landed: Title = Title.BARON
    gains: tuple[Gain, ...] = ()
    gains_spent: NonNegativeInt = 0

    @property
    def key(self) -> str:
        return str(self.user)

    @property
    def precedence(self) -> tuple[int, int, int]:
        return self.title.rank, self.landed.rank, len(self.gains) - self.gains_spent

    @classmethod
    def of(cls, user: UserId, lordship: Lordship) -> Self:
        return cls(
            user=user,
            title=lordship.title,
            landed=lordship.landed,
            gains=lordship.gains,
            gains_spent=lordship.gains_spent,
        )


def dignity_of(world: World, user: UserId) -> Dignity | None:
    """The highest that a player has, or None if they never ruled. A guest ruler has not."""
    held = [
        Dignity.of(user, lordship)
        for domain in world.all(Domain)
        if domain.players[:1] == (user,) and (lordship := world.find(Lordship, domain.id))
        if lordship.title is not lordship.lent
    ]
    if kept := world.find(Dignity, str(user)):
        held.append(kept)
    return max(held, key=lambda dignity: dignity.precedence, default=None)


def seated(game: Game, lordship: Lordship, dignity: Dignity | None) -> Lordship:
    """Under a new ruler, who brings their own title or else is a baron."""
    lordship = lordship.with_(lent=None)
    if dignity is None:
        return lordship.with_(title=Title.BARON, landed=Title.BARON, gains=(), gains_spent=0)
    game.set(Dignity, dignity.key, None)
    return lordship.with_(
        title=dignity.title,
        landed=dignity.landed,
        gains=dignity.gains,
        gains_spent=dignity.gains_spent,
    )


def keep_titles(game: Game, edited: Edited) -> None:
    """A title is its domain's first player's. Those invited to share the rule are guests."""
    for edit in edited.of(Domain):
        if not isinstance(old := edit.before, Domain):
            continue
        players = edit.after.players if isinstance(edit.after, Domain) else ()
        if players[:1] == old.players[:1] or not (held := _as_it_was(game, edited, old.id)):
            continue
        if old.players and held.title is not held.lent:
            _keep(game, Dignity.of(old.players[0], held))
        if players and (lordship := game.find(Lordship, old.id)):
            game.put(lordship.with_(lent=held.title if players[0] in old.players else None))


def _keep(game: Game, dignity: Dignity) -> None:
    kept = game.find(Dignity, dignity.key)
    if kept is None or kept.precedence < dignity.precedence:
        game.put(dignity)


def _as_it_was(world: World, edited: Edited, domain: DomainId) -> Lordship | None:
    """The same order may have seated a successor."""
    for edit in edited.of(Lordship):
        if edit.key == domain and isinstance(edit.before, Lordship):
            return edit.before
    return world.find(Lordship, domain)
