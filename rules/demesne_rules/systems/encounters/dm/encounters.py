"""An encounter that the DM calls for, instead of waiting for a check."""

from collections.abc import Callable
from typing import Any, NamedTuple

from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import ask_dm
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.tables.shapes import Table
from demesne_rules.engine.words.text import named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.land.places import own_hex
from demesne_rules.systems.encounters.draw import Draw, Wish
from demesne_rules.systems.encounters.encounter import Encounter
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.visitors.visitors import roll_visit
from demesne_rules.systems.encounters.wilderness.bestiary import creatures_of
from demesne_rules.systems.encounters.wilderness.reports import roll_report

_WITH_A_CREATURE = ("market", "mercenaries", "quest", "defend")


class Kind(NamedTuple):
    name: str
    family: str
    roll: Callable[[Draw], Encounter]
    rows: dict[str, str]
    die: str = ""
    """The table that is still to be rolled on, if it is not one row of it."""

    @property
    def may_have_a_creature(self) -> bool:
        return self.family in ("encounter", "report") or self.name in _WITH_A_CREATURE


def encounter_kinds(world: World) -> list[Kind]:
    """The two checks, and every row of the tables under them."""
    tables = world.tables(EncounterTables)
    wild, civil = tables.wilderness, tables.civilized
    further: dict[str, Table[Any]] = {
        "market": tables.market,
        "services": tables.services,
        "quest": tables.quest,
    }
    dice = {nature: table.id for nature, table in further.items()}
    return [
        Kind("report", "encounter", roll_report, {}, wild.id),
        Kind("visitor", "encounter", roll_visit, {}, civil.id),
        *(Kind(row.id, "report", roll_report, {wild.id: row.id}) for row in wild.rows),
        *(
            Kind(row.id, "visitor", roll_visit, {civil.id: row.id}, dice.get(row.id, ""))
            for row in civil.rows
        ),
        *(
            Kind(row.id.replace("-", " "), nature, roll_visit, {civil.id: nature, table.id: row.id})
            for nature, table in further.items()
            for row in table.rows
        ),
    ]


class Summon(DmOrder, tag="summon-encounter"):
    domain: str
    kind: str = "report"
    hex: str | None = None
    creature: str | None = None

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        kind = named(encounter_kinds(game), self.kind, "kind of encounter")
        wish = wish_for(game, domain, self.hex, self.creature).with_(rows=kind.rows)
        if wish.creature and kind.name == "parlay" and not wish.creature.talks:
            raise Refusal(f"The {wish.creature.name} cannot talk. Choose another creature or kind.")
        return put_on_desk(game, kind.roll(Draw(game, domain.id, wish)))


def wish_for(world: World, domain: Domain, hex_: str | None, creature: str | None) -> Wish:
    if not hexes_of(world, domain.id):
        raise Refusal(f"{domain.name} has no land for an encounter to happen in.")
    return Wish(
        creature=named(creatures_of(world), creature, "creature") if creature else None,
        hex=own_hex(world, domain, hex_).id if hex_ else None,
    )


def put_on_desk(game: Game, encounter: Encounter) -> str:
    ask_dm(game, encounter)
    return f"“{encounter.title(game)}” is on your desk. Nobody else sees it until you approve."
