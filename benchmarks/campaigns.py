"""The campaigns that are measured, played through the service without Discord."""

import io
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from benchmarks.measuring import scratch
from demesne_bot.service import orders
from demesne_bot.service.lifecycle import campaigns, exporting, importing
from demesne_bot.service.store import Store
from demesne_bot.service.turns import clock
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.audience import DM, REFEREE, Actor, UserId
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.orders import Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import ApproveAll
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.domains.corulers import HandOver
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.grid import Place
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.forces import Force
from demesne_rules.systems.mandate.nations.creation import CreateNation

_TERRAINS = ("plains", "forest", "hills", "plains", "swamp")
_TEMPERAMENTS = ("warlord", "builder", "schemer")
_ARMY = "Field army"
_ALL_SENT = "UPDATE posts SET message_id = id, sent_version = version WHERE version > sent_version"
_tokens = map(str, count())


def reference(land: int = 1, domains: int = 1, *, all_at_war: bool = False) -> Scenario:
    """18×36 hexes, 24 domains, 41 settlements and all five systems, or so many times as much.

    A domain holds seven hexes round a manorhouse and a village. The other settlements are hamlets.
    Every fourth has a temperament, and two of those are at war with the domain before them.
    """
    seats = [Place(3 + 4 * (n // 6) + 2 * (n // 24), 3 + 6 * (n % 6)) for n in range(24 * domains)]
    hexes: dict[Place, dict[str, object]] = {
        place: {"hex": place.id, "terrain": _TERRAINS[(place.column // 2 + place.row // 3) % 5]}
        for place in (Place(c + 1, r + 1) for c in range(18 * land) for r in range(36))
    }
    entries: list[dict[str, object]] = []
    wars = []
    for number, seat in enumerate(seats):
        name = f"Realm {number + 1}"
        for place in seat.within(1):
            hexes[place] |= {"domain": name, "region": f"Shire {number + 1}", "people": 300}
        hexes[seat] |= {
            "settlement": "village",
            "people": 1200,
            "resources": ["animal", "vegetable"],
        }
        if number % 24 < 17:
            hexes[seat.neighbours()[0]]["settlement"] = "hamlet"
        forts = [{"kind": "manorhouse", "hex": seat.id, "garrison": 20}]
        entries.append({"name": name, "treasury": 100_000, "household": 20, "forts": forts})
        if number % 4 == 3:
            entries[-1]["temperament"] = _TEMPERAMENTS[number // 4 % 3]
        if number % 2 == 1 if all_at_war else number % 12 == 3:
            wars.append({"kind": "war", "between": [entry["name"] for entry in entries[-2:]]})
            for entry in entries[-2:]:
                entry["forces"] = [{"name": _ARMY, "troops": {"heavy foot": 200}}]
    systems = [system.name for system in SYSTEMS]
    fields = {
        "name": "Reference",
        "systems": systems,
        "hexes": [*hexes.values()],
        "domains": entries,
        "relations": wars,
    }
    return Scenario.model_validate(fields)


def export_and_check(database: Path, campaign_id: int) -> int:
    """Returns the size of the export."""
    exporting.write_whole(database, campaign_id, file := io.BytesIO())
    with scratch() as folder:
        importing.read(file, None, folder, limited=False)
    return len(file.getvalue())


async def open_store(path: Path) -> Store:
    store = Store(path, lambda: datetime.now(UTC), lambda _: SecretDice("benchmark"))
    await store.database.migrate()
    return store


class Played:
    """A campaign whose first domain, and each without a temperament, has a player and a nation."""

    def __init__(self, store: Store, campaign_id: int) -> None:
        self.store, self.id = store, campaign_id

    @classmethod
    async def begin(cls, store: Store, scenario: Scenario, server: int = 1) -> "Played":
        self = cls(store, (await campaigns.start(store, server, scenario, None)).id)
        world = (await store.snapshot(self.id)).world
        rivals = {each.name for each in scenario.domains if each.temperament}
        for user, domain in enumerate(world.all(Domain), 1):
            if user > 1 and domain.name in rivals:
                continue
            await self.give(HandOver(domain=domain.name, user=user))
            if world.plays("mandate"):
                await self.give(CreateNation(name=domain.name), Actor(UserId(user)))
                await self.approve()
        return self

    async def give(self, order: Order, actor: Actor = REFEREE) -> None:
        async with self.store.holding(self.id) as held:
            await orders.carry_out(self.store, held, actor, order, next(_tokens))

    async def submit(self, order: Order, user: int) -> None:
        await orders.submit(self.store, self.id, Actor(UserId(user)), order, next(_tokens))

    async def turn(self) -> None:
        await clock.advance(self.store, self.id, REFEREE, next(_tokens))

    async def attack(self) -> None:
        """Each player who is at war, and whose army stands idle, sends it against the enemy."""
        world = (await self.store.snapshot(self.id)).world
        for army in world.where(Force, "name", _ARMY):
            players, enemies = (
                world.get(Domain, army.domain).players,
                enemies_of(world, army.domain),
            )
            if players and enemies and not army.route:
                order = Attack(force=_ARMY, target=name_of(world, enemies[0]))
                with suppress(Refusal):
                    await self.give(order, Actor(players[0]))

    async def approve(self) -> None:
        """Clear the desk, and count every post as sent, as the DM and the courier would."""
        world = (await self.store.snapshot(self.id)).world
        await self.give(ApproveAll(matters=[m.id for m in world.where(Matter, "audience", DM)]))
        async with self.store.database.write() as db:
            await db.exec_driver_sql(_ALL_SENT)

    async def play(self, months: int) -> None:
        for _ in range(months):
            await self.turn()
            await self.approve()
