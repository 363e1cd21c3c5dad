"""The figures of a nation: its size, its temper, its traits and its bonus points."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import RULING, Dial, Fix
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.systems.mandate.dm.refereeing import SETTABLE, with_rating
from demesne_rules.systems.mandate.events.events import show_events
from demesne_rules.systems.mandate.nations.backgrounds import (
    Patronage,
    patron_of,
    set_patronage,
)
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
    ARSENAL,
    ATTRIBUTES,
    BACKGROUNDS,
    FORTIFICATIONS,
    LEGENDARY,
    LIMIT,
    MAGNITUDE,
    PATRON,
    VIRTUES,
    WEALTH,
    WILLPOWER,
    Dots,
    background_name,
)
from demesne_rules.systems.mandate.rounds.records import Records, moving
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.passing_figures import nation_dial

_MOST_TROOP_MIGHT = 4


def _plain(world: World, nation: Nation, name: str) -> Dial:
    return nation_dial(nation, partial(with_rating, world, nation, name), *SETTABLE[name])


def magnitude_figure(world: World, domain: DomainId, size: int) -> Figure:
    def resize(game: Game, fix: Fix) -> None:
        records = Records(game)
        for _ in range(abs(fix.by)):
            (grow if fix.by > 0 else shrink)(records, domain, fix.reason)
        show_events(game, domain)

    scale = world.tables(MandateTables).scales[size]
    return Figure(
        MAGNITUDE,
        size,
        "The nation's scale. It rises by Increase Magnitude, and falls by Lose Population or "
        "conquest. Its traits and bonus points follow.",
        [Line("In mass combat", f"Magnitude {scale.unit}")],
        note=scale.name,
        ledger=MAGNITUDE,
        dial=Dial(resize, *SETTABLE[MAGNITUDE]),
    )


def state_figures(world: World, nation: Nation) -> Iterator[Figure]:
    tables = world.tables(MandateTables)
    yield magnitude_figure(world, nation.domain, magnitude(world, nation.domain))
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
        reads=f"{nation.willpower} of {nation.most_willpower}",
        ledger=WILLPOWER,
        dial=_plain(world, nation, WILLPOWER),
    )
    yield Figure(
        LIMIT,
        nation.limit,
        f"The strain of actions and Events. Each Recovery takes off {tables.recovery.limit}. At "
        f"{BREAKING_POINT} the nation is in Limit Break for a turn, after which it is 0.",
        reads=f"{nation.limit} of {BREAKING_POINT}",
        note="Limit Break" if nation.in_break else "",
        ledger=LIMIT,
        dial=_plain(world, nation, LIMIT),
    )


def trait_figures(world: World, nation: Nation) -> Iterator[Figure]:
    def group(name: str, shown: Iterable[str], traits: Iterable[str], note: str = "") -> Figure:
        return Figure(
            name,
            ", ".join(f"{trait} {nation.rating(trait)}" for trait in shown) or "none",
            "Each as it is rated today.",
            note=note,
            beside=lambda: (_trait(nation, trait) for trait in traits),
        )

    yield group("Attributes", ATTRIBUTES, ATTRIBUTES)
    yield group("Virtues", VIRTUES, VIRTUES, f"Flaw: {nation.flaw}")
    yield group("Abilities", sorted(filter(nation.rating, ABILITIES)), ABILITIES)
    if bought := Counter(Dots(each.trait, 1, each.specialty).label for each in nation.purchases):
        prices = world.tables(MandateTables).points
        yield Figure(
            "Bought with bonus points",
            bought.total(),
            f"Dots that cost {prices.ability} points for an Ability, {prices.specialty} for a "
            f"specialty, {prices.virtue} for a Virtue and {prices.willpower} for Willpower.",
            [
                Line(f"{p.trait} {p.specialty}".strip(), f"{sum(p.paid.values())} points")
                for p in nation.purchases
            ],
            reads=", ".join(f"{label} +{dots}" for label, dots in bought.items()),
        )


def _trait(nation: Nation, trait: str) -> Figure:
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
        ledger=trait,
        dial=nation_dial(nation, rebased, max(0, least + extra), most + extra),
        minor=trait in ABILITIES and not nation.rating(trait),
    )


def background_figures(world: World, nation: Nation) -> Iterator[Figure]:
    might = min(_MOST_TROOP_MIGHT, nation.base(ARSENAL) - 1)
    notes = {
        ARSENAL: f"its troops have +{might} Might" if might > 0 else "",
        WEALTH: world.tables(MandateTables).living.standards[nation.base(WEALTH)],
    }
    for name in BACKGROUNDS:
        yield Figure(
            name,
            nation.base(name),
            f"A Background, of which {LEGENDARY} dots is Legendary. Each turn in which Arsenal or "
            "Panoply is above Wealth costs 1 Willpower and 1 Limit, or else a dot of it.",
            ledger=name,
            dial=_plain(world, nation, name),
            reads=background_name(nation.base(name)),
            note=notes.get(name, ""),
            on_sheet=nation.base(name) > 0 or name == WEALTH,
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
        on_sheet=False,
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
        reads=background_name(patronage.dots),
        note=patronage.patron_name(world) if patronage.dots else "",
        on_sheet=patronage.dots > 0,
        ledger=PATRON,
        dial=Dial(set_patron, 0, 1 if mutual else LEGENDARY),
        minor=not patronage.dots,
    )


def point_figures(world: World, nation: Nation) -> Iterator[Figure]:
    tables = world.tables(MandateTables)
    rates, recovery = tables.points, tables.recovery
    rules = {
        Pool.INTERNAL: f"{rates.internal} for each Magnitude",
        Pool.PATRON: f"{rates.patron} for each dot of Patron",
        Pool.EXTERNAL: f"Won from other nations, up to {rates.external} for each Magnitude, and "
        f"fading by {recovery.fading} a turn",
    }
    for pool in reversed(Pool):
        name, lost = pool.figure, nation.lost[pool]
        gone = {"spent": nation.spent(pool), "lost for now": lost}
        note = ", ".join(f"{points} {state}" for state, points in gone.items() if points)
        yield Figure(
            name,
            nation.unspent[pool],
            f"{rules[pool]}, less those spent or lost.",
            label=pool.title(),
            note=note,
            on_sheet=bool(note or nation.unspent[pool]) or pool is Pool.INTERNAL,
            ledger=name,
            dial=_plain(world, nation, name),
        )

        def set_lost(points: int, pool: Pool = pool) -> Nation:
            return nation.with_(lost=nation.lost | {pool: points})

        if pool is not Pool.EXTERNAL:
            rule = f"Points that were taken. {recovery.returning} come back at each Recovery."
            dial = nation_dial(nation, set_lost, *SETTABLE[name])
            yield Figure(
                f"Lost {pool} points", lost, rule, dial=dial, on_sheet=False, minor=not lost
            )
