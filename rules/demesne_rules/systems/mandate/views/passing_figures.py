"""A nation's figures that come and go: effects, and ties to other nations."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import RULING, Dial, Fix, field_dial
from demesne_rules.realm.diplomacy.relations import Footing, allies_of, enemies_of
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.systems.mandate.actions.consent import consents_of
from demesne_rules.systems.mandate.dm.refereeing import with_rating
from demesne_rules.systems.mandate.events.events import show_events
from demesne_rules.systems.mandate.nations.backgrounds import clients_of, patron_dots
from demesne_rules.systems.mandate.nations.nations import (
    Nation,
    Research,
    Timed,
)
from demesne_rules.systems.mandate.nations.relations import (
    MOST_SPIES,
    Bond,
    Spies,
    bonds_of,
    treaties,
)
from demesne_rules.systems.mandate.nations.traits import (
    ATTRIBUTES,
    MOST_SPECIALTY,
    background_name,
)
from demesne_rules.systems.mandate.rounds.agendas import (
    Round,
    cooldowns,
    round_seasons,
)
from demesne_rules.systems.mandate.rounds.records import moving

_MOST_TURNS = 99
_TICKS = "It counts down by one at each of the nation's turns."
_MENDING = "Restore Attribute mends it while it is below its base"

Setter = Callable[[int], Nation]


def effect_figures(world: World, nation: Nation) -> Iterator[Figure | Line]:
    yield from _boosts(world, nation)
    yield from (_research(nation, each) for each in nation.research)
    yield from (_damage(nation, trait) for trait in dict.fromkeys((*nation.damage, *ATTRIBUTES)))
    if nation.warded:
        yield Line("The next Event is warded off.")
    yield from _waits(world, nation)
    for action in nation.taboos:
        yield Figure(
            f"Taboo on {action}",
            action,
            "A Charm has banned this action, until the DM lifts the ban.",
            label="Taboo",
        )
    yield from (Line(f"It is known that: {belief}") for belief in nation.beliefs)


def nation_dial(nation: Nation, change: Setter, least: int, most: int) -> Dial:
    def turn(game: Game, fix: Fix) -> None:
        with moving(game, RULING, nation.domain, working=fix.reason):
            game.put(change(fix.to))
        show_events(game, nation.domain)

    return Dial(turn, least, most)


def _wearing(nation: Nation, label: str, effect: Timed, retimed: Setter) -> Figure:
    return Figure(
        f"Turns until {label} loses a dot",
        effect.timer,
        _TICKS,
        [Line("Dots left", f"+{effect.dots}")],
        label=label,
        reads=f"+{effect.dots}",
        note=f"loses a dot in {counted(effect.timer, 'turn')}",
        dial=nation_dial(nation, retimed, 1, _MOST_TURNS),
    )


def _boosts(world: World, nation: Nation) -> Iterator[Figure]:
    def retimed(trait: str, turns: int) -> Nation:
        return nation.with_boost(trait, nation.boosts[trait].with_(timer=turns))

    for trait in ATTRIBUTES:
        name, dots = f"{trait} boost", nation.boost(trait)
        rule = f"Dots from Improve {trait}, up to its base. They wear off one at a time."
        dial = nation_dial(nation, partial(with_rating, world, nation, name), 0, nation.base(trait))
        yield Figure(name, dots, rule, dial=dial, on_sheet=False, minor=not dots)
    for trait, boost in nation.boosts.items():
        yield _wearing(nation, trait, boost, partial(retimed, trait))


def _damage(nation: Nation, trait: str) -> Figure:
    def damaged(dots: int) -> Nation:
        return nation.with_(damage=nation.damage | {trait: dots})

    harm = nation.damage.get(trait, 0)
    return Figure(
        f"{trait} damage",
        harm,
        "Dots lost to attacks and Events, until an action restores them.",
        label=trait,
        reads=f"−{harm}",
        note=_MENDING,
        dial=nation_dial(nation, damaged, 0, nation.base(trait)),
        on_sheet=harm > 0,
        minor=not harm,
    )


def _research(nation: Nation, research: Research) -> Figure:
    def changed(field: str, value: int) -> Nation:
        every = (old.with_(**{field: value}) if old is research else old for old in nation.research)
        return nation.with_(research=tuple(each for each in every if each.dots))

    label = f"{research.ability} ({research.specialty})"
    rule = "A specialty from research. It wears off a dot at a time."
    dial = nation_dial(nation, partial(changed, "dots"), 0, MOST_SPECIALTY)
    dots = Figure(f"Research in {label}", research.dots, rule, dial=dial)
    return replace(
        _wearing(nation, label, research, partial(changed, "timer")), beside=lambda: [dots]
    )


def _waits(world: World, nation: Nation) -> Iterator[Figure]:
    yield Figure(
        "Turns until it can grow",
        nation.stunted,
        f"A nation that has shrunk must wait before it grows. {_TICKS}",
        dial=field_dial(nation, "stunted", 0, _MOST_TURNS),
        label=f"It cannot grow for {counted(nation.stunted, 'turn')}." if nation.stunted else "",
        reads="",
        on_sheet=nation.stunted > 0,
        minor=not nation.stunted,
    )
    now, length = world.one(Round).season, round_seasons(world)

    def reopened(action: str, rounds: int) -> Nation:
        return nation.with_(ready=nation.ready | {action: now + rounds * length})

    for action, rounds in cooldowns(world, nation).items():
        rule = "An action or Event that has succeeded cannot do so again within its Speed."
        dial = nation_dial(nation, partial(reopened, action), 0, _MOST_TURNS)
        name, note = f"Rounds until {action}", f"open again in {counted(rounds, 'round')}"
        yield Figure(name, rounds, rule, label=action, reads="", note=note, dial=dial)


def relation_figures(world: World, nation: Nation) -> Iterator[Figure | Line]:
    own = nation.domain
    for other in (name_of(world, enemy) for enemy in enemies_of(world, own)):
        yield Figure(
            f"Footing with {other}", Footing.WAR, "It lasts until peace is made.", label=other
        )
    bound = (bond.partner_of(own) for bond in bonds_of(world, own))
    for partner in dict.fromkeys((*allies_of(world, own), *bound)):
        yield from (_bond(world, name_of(world, partner), b) for b in treaties(world, own, partner))
    for consent in consents_of(world, own):
        giver, doer = name_of(world, consent.domain), name_of(world, consent.doer)
        yield Line(f"{giver} agrees to {consent.action} by {doer}.")
    for client in clients_of(world, own):
        other, rule = name_of(world, client), "The client's Patron, which is on its own sheet."
        dots = patron_dots(world, client)
        note = f"Patron {background_name(dots)}"
        yield Figure(f"Patronage of {other}", dots, rule, label=other, reads="client", note=note)
    yield from (_spies(name_of(world, s.host), s) for s in world.where(Spies, "domain", own))

    def remembered(index: int, turns: int) -> Nation:
        violations = list(nation.violations)
        violations[index] = violations[index].with_(timer=turns)
        return nation.with_(violations=tuple(violations))

    for index, violation in enumerate(nation.violations):
        other = name_of(world, violation.partner)
        yield Figure(
            f"Turns until {other} forgets a broken treaty",
            violation.timer,
            _TICKS,
            label=other,
            reads="a broken treaty",
            note=_left(violation.timer),
            dial=nation_dial(nation, partial(remembered, index), 1, _MOST_TURNS),
        )


def _left(turns: int) -> str:
    return f"{counted(turns, 'turn')} left"


def _bond(world: World, other: str, bond: Bond) -> Figure:
    if bond.timer is None:
        return Figure(
            f"{capital(bond.tie)} with {other}", bond.tie, "It has no timer.", label=other
        )
    return Figure(
        f"Turns of {bond.tie} with {other}",
        bond.timer,
        f"It counts down by one at each turn of {name_of(world, bond.maker)}, its maker.",
        label=other,
        reads=bond.tie,
        note=_left(bond.timer),
        dial=field_dial(bond, "timer", 1, _MOST_TURNS),
    )


def _spies(host: str, spies: Spies) -> Figure:
    def turn(game: Game, fix: Fix) -> None:
        game.set(Spies, spies.key, spies.with_(count=fix.to) if fix.to else None)

    timer = field_dial(spies, "timer", 1, _MOST_TURNS)
    return Figure(
        f"Spies in {host}",
        spies.count,
        f"Those whom you have placed there, up to {MOST_SPIES}. They ease your actions on it.",
        label=host,
        reads=counted(spies.count, "Spy"),
        note=_left(spies.timer),
        beside=lambda: [Figure(f"Turns left for Spies in {host}", spies.timer, _TICKS, dial=timer)],
        dial=Dial(turn, 0, MOST_SPIES),
    )
