"""Domains, and who may act for them."""

from pydantic import NonNegativeInt

from demesne_rules.engine.audience import Actor, DomainId, UserId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.model import CourtEntity, PublicEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.lookalikes import reads_as_written
from demesne_rules.engine.words.text import Name, folded, named, namesake, one_of
from demesne_rules.engine.world import World
from demesne_rules.realm.ways_out import ask_for_a_domain

# Each domain with players has a channel, and a server holds 500.
DOMAIN_LIMIT = 400


class Domain(PublicEntity, tag="domain"):
    """What the whole campaign knows of a domain."""

    id: DomainId
    name: Name
    players: tuple[UserId, ...] = ()
    overlord: DomainId | None = None
    ended: bool = False
    """It was annexed or driven out, and is only history."""

    @property
    def key(self) -> str:
        return self.id


class Estate(CourtEntity, tag="estate"):
    """What a domain has besides land, money and troops."""

    xp: NonNegativeInt = 0
    stores: NonNegativeInt = 0
    hired: NonNegativeInt = 0
    hired_in: int = 0
    """The month in which those troops were hired."""
    trade_routes: NonNegativeInt = 0
    belongings: tuple[str, ...] = ()
    interdict: bool = False
    """No cleric will serve in the domain."""


def domain_id(name: str, founder: UserId | None = None) -> DomainId:
    """The founder is part of the id, so a name freed by undo never opens another player's court."""
    return DomainId(f"{folded(name)}#{founder or 0}")


def called(world: World, name: str) -> Domain | None:
    return namesake(world.all(Domain), name)


def check_room(world: World, name: str) -> None:
    """Refuse a new domain whose name is taken, or that would be one too many."""
    if (domain := called(world, name)) is not None:
        there = "There was once" if domain.ended else "There is already"
        raise Refusal(f"{there} a domain called {domain.name}. Choose another name.")
    if not reads_as_written(name):
        raise Refusal("Invisible characters hide or reorder that name. Type it out afresh.")
    if len(world.all(Domain)) >= DOMAIN_LIMIT:
        raise Refusal(f"A campaign holds at most {DOMAIN_LIMIT} domains.")


def still_standing(domain: Domain) -> Domain:
    if domain.ended:
        raise Refusal(f"{domain.name} is no more.")
    return domain


def _called(world: World, name: str) -> Domain:
    """A name that is given exactly is found without reading every domain's."""
    return named(world.where(Domain, "name", name) or world.all(Domain), name, "domain")


def other_domain(world: World, own: Domain, name: str) -> Domain:
    domain = _called(world, name)
    if domain.id == own.id:
        raise Refusal(f"Name a domain other than {own.name}.")
    return still_standing(domain)


def name_of(world: World, domain: DomainId) -> str:
    return world.get(Domain, domain).name


def overlord_of(world: World, domain: DomainId) -> DomainId | None:
    return world.get(Domain, domain).overlord


def vassals_of(world: World, domain: DomainId) -> list[DomainId]:
    return [vassal.id for vassal in world.where(Domain, "overlord", domain)]


def lieges_of(world: World, domain: DomainId) -> list[DomainId]:
    """The chain of overlords, nearest first. It stops where it would repeat."""
    chain: list[DomainId] = []
    while (liege := overlord_of(world, chain[-1] if chain else domain)) and liege not in chain:
        chain.append(liege)
    return chain


def realm_of(world: World, domain: DomainId) -> list[DomainId]:
    """Every domain under the same highest overlord, that one included."""
    realm = [domain, *lieges_of(world, domain)][-1:]
    for member in realm:
        realm += vassals_of(world, member)
    return realm


def may_act_for(actor: Actor, domain: Domain) -> bool:
    return actor.is_dm or actor.user in domain.players or actor.regent_of == domain.id


def domains_of(world: World, actor: Actor) -> list[Domain]:
    return [
        domain for domain in world.all(Domain) if may_act_for(actor, domain) and not domain.ended
    ]


def ruled_domain(world: World, actor: Actor, name: str | None) -> Domain:
    """The named domain, or else the actor's only one, provided that they may act for it."""
    if name is not None:
        domain = _called(world, name)
        if not may_act_for(actor, domain):
            raise Refusal(f"You do not rule {domain.name}.")
        return domain
    choices = domains_of(world, actor)
    choices = [domain for domain in choices if actor.user in domain.players] or choices
    if not choices:
        raise Refusal("You rule no domain yet.", ask_for_a_domain(world))
    if len(choices) > 1:
        examples = one_of(domain.name for domain in choices)
        raise Refusal(f"Which domain? Type this in its court, or name it with domain: {examples}.")
    return choices[0]


def gain_xp(game: Game, domain: DomainId, xp: int, why: str, working: str = "") -> Change:
    estate = game.get(Estate, domain)
    game.put(estate.with_(xp=estate.xp + xp))
    return game.record(domain, "XP", estate.xp, estate.xp + xp, why, working)


def store_supplies(
    game: Game, domain: DomainId, supplies: int, why: str, working: str = ""
) -> Change:
    estate = game.get(Estate, domain)
    game.put(estate.with_(stores=estate.stores + supplies))
    return game.record(domain, "stores", estate.stores, estate.stores + supplies, why, working)
