"""A nation's figures that come and go: effects, ties to other nations, and leaders."""

from collections.abc import Callable, Iterator
from functools import partial

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import RULING, Dial, Figure, Fix, explained, field_dial
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.dm.refereeing import with_rating
from demesne_rules.systems.mandate.events.events import show_events
from demesne_rules.systems.mandate.leaders.leaders import OWN_TRAITS, Leader, leaders_of
from demesne_rules.systems.mandate.leaders.legitimacy import most_dots
from demesne_rules.systems.mandate.nations.backgrounds import clients_of, patron_dots
from demesne_rules.systems.mandate.nations.dossier import MOST_INFLUENCE, MOST_SIZE, Dossier
from demesne_rules.systems.mandate.nations.nations import BREAKING_POINT, Nation, Profile, Timed
from demesne_rules.systems.mandate.nations.relations import MOST_SPIES, Spies, bonds_of
from demesne_rules.systems.mandate.nations.traits import ATTRIBUTES, MOST_SPECIALTY
from demesne_rules.systems.mandate.rounds.agendas import Round, cooldowns, round_seasons
from demesne_rules.systems.mandate.rounds.records import moving
from demesne_rules.systems.mandate.views.dossier import size_line

_MOST_TURNS = 99
_TICKS = "It counts down by one at each of the nation's turns."

Setter = Callable[[int], Nation]


def passing_figures(world: World, nation: Nation) -> Iterator[Figure]:
    for part in (_boosts, _research, _waits, _relations, _dossier):
        yield from part(world, nation)
    for leader in leaders_of(world, nation.domain):
        yield from _leader(leader)


def nation_dial(nation: Nation, change: Setter, least: int, most: int) -> Dial:
    def turn(game: Game, fix: Fix) -> None:
        with moving(game, RULING, nation.domain, working=fix.reason):
            game.put(change(fix.to))
        show_events(game, nation.domain)

    return Dial(turn, least, most)


def _timer(nation: Nation, name: str, turns: int, change: Setter, label: str) -> Figure:
    return Figure(
        name, turns, _TICKS, label=label, dial=nation_dial(nation, change, 1, _MOST_TURNS)
    )


def _boosts(world: World, nation: Nation) -> Iterator[Figure]:
    def damaged(trait: str, dots: int) -> Nation:
        return nation.with_(damage=nation.damage | {trait: dots})

    def retimed(trait: str, turns: int) -> Nation:
        return nation.with_boost(trait, nation.boosts[trait].with_(timer=turns))

    for trait in ATTRIBUTES:
        name, base, harm = f"{trait} boost", nation.base(trait), nation.damage.get(trait, 0)
        rule = f"Dots from Improve {trait}, up to its base. They wear off one at a time."
        dial = nation_dial(nation, partial(with_rating, world, nation, name), 0, base)
        yield Figure(name, nation.boost(trait), rule, dial=dial, minor=not nation.boost(trait))
        rule = "Dots lost to attacks and Events, until an action restores them."
        dial = nation_dial(nation, partial(damaged, trait), 0, base)
        yield Figure(f"{trait} damage", harm, rule, dial=dial, minor=not harm)
    for trait, boost in nation.boosts.items():
        name = f"Turns until {trait} loses a dot"
        yield _timer(nation, name, boost.timer, partial(retimed, trait), trait)


def _research(world: World, nation: Nation) -> Iterator[Figure]:
    def changed(old: Timed, field: str, value: int) -> Nation:
        every = (each.with_(**{field: value}) if each is old else each for each in nation.research)
        return nation.with_(research=tuple(each for each in every if each.dots))

    for each in nation.research:
        label = f"{each.ability} ({each.specialty})"
        rule = "A specialty from research. It wears off a dot at a time."
        dial = nation_dial(nation, partial(changed, each, "dots"), 0, MOST_SPECIALTY)
        yield Figure(f"Research in {label}", each.dots, rule, label=label, dial=dial)
        name = f"Turns until {label} loses a dot"
        yield _timer(nation, name, each.timer, partial(changed, each, "timer"), label)


def _waits(world: World, nation: Nation) -> Iterator[Figure]:
    yield Figure(
        "Turns until it can grow",
        nation.stunted,
        f"A nation that has shrunk must wait before it grows. {_TICKS}",
        dial=field_dial(nation, "stunted", 0, _MOST_TURNS),
        minor=not nation.stunted,
    )
    now, length = world.one(Round).season, round_seasons(world)

    def reopened(action: str, rounds: int) -> Nation:
        return nation.with_(ready=nation.ready | {action: now + rounds * length})

    for action, rounds in cooldowns(world, nation).items():
        rule = "An action or Event that has succeeded cannot do so again within its Speed."
        dial = nation_dial(nation, partial(reopened, action), 0, _MOST_TURNS)
        yield Figure(f"Rounds until {action}", rounds, rule, label=action, dial=dial)


def _relations(world: World, nation: Nation) -> Iterator[Figure]:
    for bond in bonds_of(world, nation.domain):
        if bond.timer is not None:
            other = name_of(world, bond.partner_of(nation.domain))
            rule = f"It counts down by one at each turn of {name_of(world, bond.maker)}, its maker."
            name, dial = (
                f"Turns of {bond.tie} with {other}",
                field_dial(bond, "timer", 1, _MOST_TURNS),
            )
            yield Figure(name, bond.timer, rule, label=other, dial=dial)
    for client in clients_of(world, nation.domain):
        other, rule = name_of(world, client), "The client's Patron, which is on its own sheet."
        yield Figure(f"Patronage of {other}", patron_dots(world, client), rule, label=other)
    for spies in world.where(Spies, "domain", nation.domain):
        yield from _spies(name_of(world, spies.host), spies)

    def remembered(index: int, turns: int) -> Nation:
        violations = list(nation.violations)
        violations[index] = violations[index].with_(timer=turns)
        return nation.with_(violations=tuple(violations))

    for index, violation in enumerate(nation.violations):
        other = name_of(world, violation.partner)
        name = f"Turns until {other} forgets a broken treaty"
        yield _timer(nation, name, violation.timer, partial(remembered, index), other)


def _spies(host: str, spies: Spies) -> Iterator[Figure]:
    def turn(game: Game, fix: Fix) -> None:
        game.set(Spies, spies.key, spies.with_(count=fix.to) if fix.to else None)

    rule = f"Those whom you have placed there, up to {MOST_SPIES}. They ease your actions on it."
    yield Figure(f"Spies in {host}", spies.count, rule, label=host, dial=Dial(turn, 0, MOST_SPIES))
    dial = field_dial(spies, "timer", 1, _MOST_TURNS)
    yield Figure(f"Turns left for Spies in {host}", spies.timer, _TICKS, label=host, dial=dial)


def _dossier(world: World, nation: Nation) -> Iterator[Figure]:
    profile = world.get(Profile, nation.domain)
    line = None if profile.size is None else size_line(profile.size)
    yield Figure(
        "Size",
        profile.size or 0,
        "As recorded with /mandate policy. Each two steps are ten times the people.",
        [line] if line else [],
        label=line.label if line else "",
        dial=field_dial(profile, "size", 0, MOST_SIZE),
        minor=line is None,
    )
    dossier = world.find(Dossier, nation.domain) or Dossier(domain=nation.domain)
    for other, points in dossier.influence.items():

        def turn(game: Game, fix: Fix, other: DomainId = other) -> None:
            influence = {**dossier.influence, other: fix.to}
            game.put(dossier.with_(influence={key: n for key, n in influence.items() if n}))

        rule = "As recorded with /mandate policy. The other nation's Size limits its use there."
        name, dial = f"Influence in {name_of(world, other)}", Dial(turn, 0, MOST_INFLUENCE)
        yield Figure(name, points, rule, dial=dial)


def _leader(leader: Leader) -> Iterator[Figure]:
    def rate(trait: str, game: Game, fix: Fix) -> None:
        game.put(leader.with_(traits=leader.traits | {trait: fix.to}))

    rule = "From the character's own sheet, as recorded with /mandate leader."
    ratings = [Line(trait, str(dots)) for trait, dots in leader.traits.items()]
    yield explained(Line(leader.name, leader.rank), rule, ratings, f"Traits of {leader.name}")
    for trait in OWN_TRAITS:
        dial = Dial(partial(rate, trait), 0, most_dots(trait))
        yield Figure(f"{trait} of {leader.name}", leader.rating(trait), rule, dial=dial, minor=True)
    if leader.curse:
        rule = "The Great Curse's own track, apart from the nation's."
        dial = field_dial(leader, "limit", 0, BREAKING_POINT)
        yield Figure(f"Limit of {leader.name}", leader.limit, rule, label="Great Curse", dial=dial)
    if leader.most_glory:
        yield Figure(
            f"Glory of {leader.name}",
            leader.glory,
            f"Motes in a pool of {leader.most_glory}, which fills when they lead an action.",
            label="Immanent Solar Glory",
            dial=field_dial(leader, "glory", 0, leader.most_glory),
        )
    yield Figure(
        f"Motes committed by {leader.name}",
        leader.committed,
        "Those spent this turn on leading actions, paying for them or calming the nation.",
        dial=field_dial(leader, "committed", 0, leader.free_motes + leader.committed),
        minor=not leader.committed,
    )
