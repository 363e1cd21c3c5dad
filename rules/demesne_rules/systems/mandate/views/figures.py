"""The figures of a nation: its size, its temper, its traits and its bonus points."""

from collections.abc import Iterator
from functools import partial

from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import RULING, Dial, Figure, Fix
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.mandate.dm.refereeing import SETTABLE, with_rating
from demesne_rules.systems.mandate.events.events import show_events
from demesne_rules.systems.mandate.nations.backgrounds import Patronage, patron_of, set_patronage
from demesne_rules.systems.mandate.nations.nations import (
    BREAKING_POINT,
    MOST_WILLPOWER,
    Nation,
    Pool,
    magnitude,
)
from demesne_rules.systems.mandate.nations.size_changes import grow, shrink
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTES,
    BACKGROUNDS,
    FORTIFICATIONS,
    LEGENDARY,
    LIMIT,
    MAGNITUDE,
    PATRON,
    VIRTUES,
    WILLPOWER,
)
from demesne_rules.systems.mandate.rounds.records import Records, moving
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.passing_figures import nation_dial, passing_figures

_GROUPS = {"Attributes": ATTRIBUTES, "Virtues": VIRTUES, "Abilities": ABILITIES}


def figures(world: World, domain: Domain) -> Iterator[Figure]:
    if nation := world.find(Nation, domain.id):
        for part in (_state, _traits, _backgrounds, _points, passing_figures):
            yield from part(world, nation)


def _plain(world: World, nation: Nation, name: str) -> Dial:
    return nation_dial(nation, partial(with_rating, world, nation, name), *SETTABLE[name])


def _state(world: World, nation: Nation) -> Iterator[Figure]:
    tables, size = world.tables(MandateTables), magnitude(world, nation.domain)

    def resize(game: Game, fix: Fix) -> None:
        records = Records(game)
        for _ in range(abs(fix.by)):
            (grow if fix.by > 0 else shrink)(records, nation.domain, fix.reason)
        show_events(game, nation.domain)

    yield Figure(
        MAGNITUDE,
        size,
        "The nation's scale. It rises by Increase Magnitude, and falls by Lose Population or "
        "conquest. Its traits and bonus points follow.",
        [
            Line(
                "Scale",
                tables.scales[size].name,
                f"Magnitude {tables.scales[size].unit} in mass combat",
            )
        ],
        ledger=MAGNITUDE,
        dial=Dial(resize, *SETTABLE[MAGNITUDE]),
    )
    best = sorted(VIRTUES, key=nation.rating, reverse=True)[:2]
    terms = [f"{virtue} {nation.rating(virtue)}" for virtue in best]
    if bought := nation.bought(WILLPOWER):
        terms.append(f"{bought} bought")
    yield Figure(
        WILLPOWER,
        nation.willpower,
        "Spent on actions and on aiding their rolls. Each Recovery rolls the best Virtue, and "
        "gives a point back if the successes equal the Willpower that is left.",
        [Line("Maximum", str(nation.most_willpower), f"{' + '.join(terms)}, to {MOST_WILLPOWER}")],
        ledger=WILLPOWER,
        dial=_plain(world, nation, WILLPOWER),
    )
    yield Figure(
        LIMIT,
        nation.limit,
        f"The strain of actions and Events. Each Recovery takes off {tables.recovery.limit}. At "
        f"{BREAKING_POINT} the nation is in Limit Break for a turn, after which it is 0.",
        ledger=LIMIT,
        dial=_plain(world, nation, LIMIT),
    )


def _traits(world: World, nation: Nation) -> Iterator[Figure]:
    for group, traits in _GROUPS.items():
        yield from (_trait(nation, trait, group) for trait in traits)
    if nation.purchases:
        prices = world.tables(MandateTables).points
        yield Figure(
            "Bought with bonus points",
            len(nation.purchases),
            f"Dots that cost {prices.ability} points for an Ability, {prices.specialty} for a "
            f"specialty, {prices.virtue} for a Virtue and {prices.willpower} for Willpower.",
            [
                Line(f"{p.trait} {p.specialty}".strip(), f"{sum(p.paid.values())} points")
                for p in nation.purchases
            ],
        )


def _trait(nation: Nation, trait: str, group: str) -> Figure:
    extras = {
        "Bought": nation.bought(trait),
        "Improved": nation.boost(trait),
        "Damage": -nation.damage.get(trait, 0),
    }
    extra, (least, most) = sum(extras.values()), SETTABLE[trait]

    def rebased(rating: int) -> Nation:
        return nation.with_(dots=nation.dots | {trait: rating - extra})

    return Figure(
        trait,
        nation.rating(trait),
        "Its base, with dots bought with bonus points and any improvement, less any damage.",
        [
            Line("Base", str(nation.base(trait))),
            *(Line(name, signed(dots)) for name, dots in extras.items() if dots),
        ],
        label=group,
        ledger=trait,
        dial=nation_dial(nation, rebased, max(0, least + extra), most + extra),
        minor=trait in ABILITIES and not nation.rating(trait),
    )


def _backgrounds(world: World, nation: Nation) -> Iterator[Figure]:
    for name in BACKGROUNDS:
        yield Figure(
            name,
            nation.base(name),
            f"A Background, of which {LEGENDARY} dots is Legendary. Each turn in which Arsenal or "
            "Panoply is above Wealth costs 1 Willpower and 1 Limit, or else a dot of it.",
            ledger=name,
            dial=_plain(world, nation, name),
            minor=not nation.base(name),
        )
    walls = nation.boosts.get(FORTIFICATIONS)
    yield Figure(
        FORTIFICATIONS,
        nation.rating(FORTIFICATIONS),
        "Raised by Establish Fortifications. They wear off a dot at a time.",
        [Line("Turns until a dot is lost", str(walls.timer))] if walls else [],
        ledger=FORTIFICATIONS,
        dial=_plain(world, nation, FORTIFICATIONS),
        minor=not walls,
    )
    patronage = world.find(Patronage, nation.domain) or Patronage(domain=nation.domain, dots=0)

    def set_patron(game: Game, fix: Fix) -> None:
        # The patron's own dots move if the two back each other. It is not told the reason.
        with (
            moving(game, RULING, nation.domain, working=fix.reason),
            moving(game, RULING, *filter(None, [patronage.patron])),
        ):
            set_patronage(game, patronage.with_(dots=fix.to))

    mutual = patronage.patron and patron_of(world, patronage.patron) == nation.domain
    yield Figure(
        PATRON,
        patronage.dots,
        "Set by how much larger the patron is. Each dot gives "
        f"{world.tables(MandateTables).points.patron} bonus points.",
        [Line("From", patronage.patron_name(world))] if patronage.dots else [],
        ledger=PATRON,
        dial=Dial(set_patron, 0, 1 if mutual else LEGENDARY),
        minor=not patronage.dots,
    )


def _points(world: World, nation: Nation) -> Iterator[Figure]:
    tables = world.tables(MandateTables)
    rates, recovery = tables.points, tables.recovery
    rules = {
        Pool.INTERNAL: f"{rates.internal} for each Magnitude",
        Pool.PATRON: f"{rates.patron} for each dot of Patron",
        Pool.EXTERNAL: f"Won from other nations, up to {rates.external} for each Magnitude, and "
        f"fading by {recovery.fading} a turn",
    }
    for pool, rule in rules.items():
        name, lost = pool.figure, nation.lost[pool]
        yield Figure(
            name,
            nation.unspent[pool],
            f"{rule}, less those spent or lost.",
            [Line("Spent", str(nation.spent(pool))), Line("Lost for now", str(lost))],
            label=pool.title(),
            ledger=name,
            dial=_plain(world, nation, name),
        )

        def set_lost(points: int, pool: Pool = pool) -> Nation:
            return nation.with_(lost=nation.lost | {pool: points})

        if pool is not Pool.EXTERNAL:
            rule = f"Points that were taken. {recovery.returning} come back at each Recovery."
            dial = nation_dial(nation, set_lost, *SETTABLE[name])
            yield Figure(f"Lost {pool} points", lost, rule, dial=dial, minor=not lost)
