"""Entering a new nation in the books."""

from collections.abc import Sequence

from demesne_rules.engine.audience import EVERYONE, UserId
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import alike
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, check_room, domain_id
from demesne_rules.realm.domains.founding import establish
from demesne_rules.realm.signals import DomainsFounded
from demesne_rules.systems.mandate.nations.backgrounds import Patronage, set_patronage
from demesne_rules.systems.mandate.nations.nations import Nation, Pool, Profile
from demesne_rules.systems.mandate.nations.points import credited
from demesne_rules.systems.mandate.rounds.records import moving
from demesne_rules.systems.mandate.tables import MandateTables


class NationRose(DomainFact):
    magnitude: int


def landless_domain(game: Game, name: str, player: UserId | None = None) -> Domain:
    check_room(game, name)
    domain = Domain(id=domain_id(name, player), name=name, players=(player,) if player else ())
    establish(game, domain, 0)
    game.signal(DomainsFounded((domain.id,), in_play=False))
    return domain


def newborn(world: World, nation: Nation, size: int, patron_dots: int) -> Nation:
    """With its starting Limit and Willpower, and all its bonus points unspent."""
    tables = world.tables(MandateTables)
    nation = credited(nation, Pool.INTERNAL, tables.points.internal * size)
    nation = credited(nation, Pool.PATRON, tables.points.patron * patron_dots)
    return nation.with_(limit=tables.scales[size].limit, willpower=nation.most_willpower)


def clients_awaiting(world: World, name: str) -> list[Patronage]:
    """Those whose patron has this name, and as yet no sheet."""
    offstage = world.where(Patronage, "patron", None)
    return [each for each in offstage if alike(each.offstage, name)]


def enrol(
    game: Game,
    nation: Nation,
    profile: Profile,
    patronage: Patronage,
    awaiting: Sequence[Patronage] = (),
) -> None:
    """The nation already holds the points that its patronage gives."""
    with moving(
        game, "The Mandate sheet is drawn up", nation.domain, *(p.domain for p in awaiting)
    ):
        game.put(nation)
        game.put(profile)
        if patronage.dots:
            game.put(patronage)
            set_patronage(game, patronage)
        for client in awaiting:
            set_patronage(game, client.with_(patron=nation.domain, offstage=""))
    game.tell(EVERYONE, NationRose(nation.domain, profile.magnitude))
