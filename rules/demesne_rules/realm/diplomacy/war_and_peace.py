"""Every change of a relation, with what it does to the treaties that rest on it."""

from collections.abc import Sequence

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.realm.diplomacy.parties import tell_parties
from demesne_rules.realm.diplomacy.relations import Footing, Relation, are_enemies
from demesne_rules.realm.diplomacy.treaties import Sides, Treaty, pair, treaties_between
from demesne_rules.realm.signals import PeaceMade


class WarEndedTreaties(Fact):
    sides: Sides
    treaties: Sequence[Treaty]


class AllianceEnded(Fact):
    """One that was public has ended by other terms than those it was made on."""

    sides: Sides


class WarBegan(Fact):
    attacker: DomainId
    defender: DomainId


class WarEnded(Fact):
    sides: Sides


def act_of_war(game: Game, attacker: DomainId, defender: DomainId) -> None:
    """Start a war, unless they are at war already. The defender's allies are called to it."""
    if attacker != defender and not are_enemies(game, attacker, defender):
        declare_war(game, attacker, defender)
        game.signal(WarBegan(attacker, defender))


def declare_war(game: Game, attacker: DomainId, defender: DomainId) -> None:
    if not are_enemies(game, attacker, defender):
        fact = WarBegan(attacker, defender)
        game.tell(EVERYONE, fact)
        tell_parties(game, (attacker, defender), fact)
        start_war(game, attacker, defender)


def start_war(game: Game, attacker: DomainId, defender: DomainId) -> None:
    """Whoever calls this announces the war."""
    start, treaties = len(game.trail.ledger), treaties_between(game, attacker, defender)
    for treaty in treaties:
        _strike_out(game, treaty)
    game.put(Relation(one=attacker, other=defender, footing=Footing.WAR))
    if treaties:
        sides = attacker, defender
        fact = WarEndedTreaties(sides, treaties, changes=game.trail.ledger[start:])
        tell_parties(game, sides, fact)
    for treaty in treaties:
        treaty.broken_by(game, attacker)


def make_peace(game: Game, one: DomainId, other: DomainId) -> None:
    if are_enemies(game, one, other):
        game.set(Relation, pair(one, other), None)
        game.signal(PeaceMade(one, other))


def end_war(game: Game, one: DomainId, other: DomainId) -> None:
    """Make peace and announce it, if they are at war."""
    if are_enemies(game, one, other):
        game.tell(EVERYONE, WarEnded((one, other)))
        make_peace(game, one, other)


def take_up_arms(game: Game, domain: DomainId) -> None:
    game.put(Relation(one=domain, other=None, footing=Footing.WAR))


def lay_down_arms(game: Game, domain: DomainId) -> None:
    game.set(Relation, domain, None)


def sign(game: Game, treaty: Treaty) -> None:
    """An alliance takes the place of a war, and of any earlier terms of alliance."""
    if treaty.is_alliance:
        make_peace(game, *treaty.sides)
        for earlier in _terms_of_alliance(game, treaty):
            _strike_out(game, earlier)
        game.put(Relation(one=treaty.first, other=treaty.second, footing=Footing.ALLIANCE))
    game.put(treaty)


def end_treaty(game: Game, treaty: Treaty) -> list[Change]:
    """An alliance that ends under one system's terms ends under all."""
    start = len(game.trail.ledger)
    _strike_out(game, treaty)
    if treaty.is_alliance:
        game.set(Relation, pair(*treaty.sides), None)
        for other in _terms_of_alliance(game, treaty):
            _strike_out(game, other)
            if other.is_public:
                game.tell(EVERYONE, AllianceEnded(other.sides))
    return game.trail.ledger[start:]


def end_alliance(game: Game, one: DomainId, other: DomainId) -> list[Change]:
    """Whoever calls this announces its end."""
    start = len(game.trail.ledger)
    for treaty in treaties_between(game, one, other):
        if treaty.is_alliance:
            _strike_out(game, treaty)
    game.set(Relation, pair(one, other), None)
    return game.trail.ledger[start:]


def _terms_of_alliance(game: Game, treaty: Treaty) -> list[Treaty]:
    return [each for each in treaties_between(game, *treaty.sides) if each.is_alliance]


def _strike_out(game: Game, treaty: Treaty) -> None:
    # The end of one treaty may already have taken another with it.
    if game.find(type(treaty), treaty.key):
        game.remove(treaty)
        treaty.after_ending(game)
