"""The figures by which domains are compared: in goals, in the annals and in the standings."""

from collections.abc import Callable
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.money import gp, read_money
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.text import counted, read_count
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Estate, vassals_of
from demesne_rules.realm.land.hexes import hexes_of, people_in
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.subjects import Subject


class Measure(NamedTuple):
    name: str
    """It is stored in goals and annals."""
    of: Callable[[World, DomainId], int]
    shown: Callable[[int], str]
    aim: str
    """A goal's words, with `{}` where the amount goes."""
    public: int | None = None
    """Its place among the figures that everyone may know. Without one it is the court's secret."""
    read: Callable[[str], int] = read_count
    is_amount: bool = True
    """False for a ladder of names, which no chart shows."""
    needs: Subject | None = None

    @property
    def is_public(self) -> bool:
        return self.public is not None


MEASURES = Slot[Measure]()

REALM_MEASURES = (
    Measure(
        "land",
        lambda world, domain: len(hexes_of(world, domain)),
        lambda hexes: counted(hexes, "hex"),
        "Hold {}",
        public=1,
        needs=Subject.LAND,
    ),
    Measure(
        "vassals",
        lambda world, domain: len(vassals_of(world, domain)),
        lambda vassals: counted(vassals, "vassal"),
        "Have {}",
        public=4,
    ),
    # Hexes are public, but no command shows a court how many people live in another's.
    Measure(
        "people",
        lambda world, domain: people_in(hexes_of(world, domain)),
        lambda people: counted(people, "person"),
        "Rule {}",
        needs=Subject.LAND,
    ),
    Measure(
        "treasury",
        lambda world, domain: world.get(Treasury, domain).cash,
        gp,
        "Have {} in the treasury",
        read=read_money,
        needs=Subject.LAND,
    ),
    Measure(
        "XP",
        lambda world, domain: world.get(Estate, domain).xp,
        "{:,} XP".format,
        "Have {}",
        needs=Subject.LAND,
    ),
)


def measures_in_play(world: World) -> list[Measure]:
    """The public ones first, in their order."""
    found = (m for m in world.provided(MEASURES) if not m.needs or world.has_rules_for(m.needs))
    return sorted(found, key=lambda measure: (not measure.is_public, measure.public))


def public_measures(world: World) -> list[Measure]:
    return [measure for measure in measures_in_play(world) if measure.is_public]


def every_measure(world: World) -> dict[str, Measure]:
    """By name, with those of systems that are switched off, which a record may still name."""
    return {measure.name: measure for measure in world.rules.provided(MEASURES)}
