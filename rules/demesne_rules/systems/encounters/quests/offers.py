"""Quests as they are offered, with their blanks filled from what the domain's court knows."""

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.model import Frozen, Packed
from demesne_rules.engine.words.text import folded, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import called, name_of
from demesne_rules.realm.incidents.effects import Belonging, Company, Effect
from demesne_rules.realm.land.country import roll_resource
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, hexes_of, home_of, regions_of
from demesne_rules.realm.land.places import place_in_prose
from demesne_rules.realm.military.forces import SQUAD
from demesne_rules.realm.projects.tables import WorksTables
from demesne_rules.realm.projects.weeks import is_roadwork
from demesne_rules.realm.projects.works import improvement_of, walls_of
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.encounters.draw import Draw
from demesne_rules.systems.encounters.places import draw_scene, hiding_places, prizes_for, rivals_of
from demesne_rules.systems.encounters.tables import EncounterTables, QuestRow
from demesne_rules.systems.encounters.visitors.favours import Favour
from demesne_rules.systems.encounters.visitors.gifts import (
    MAP_TO,
    Recruits,
    roll_citizens,
    roll_coin,
)
from demesne_rules.systems.encounters.wilderness.bestiary import (
    Band,
    draw_creature,
    number_appearing,
)
from demesne_rules.systems.encounters.wording import fill


class Commission(Frozen):
    kind: str
    wording: str
    slots: dict[str, str]
    foe: Band | None = None
    sites: dict[str, HexId] = Field(default_factory=dict)
    """The hex that each target on offer stands for."""
    target: str = Field(min_length=1, max_length=200, title="The place, rival or thing")
    rewritten: str = Field("", max_length=200, title="A different task instead (optional)")
    weeks: int = Field(ge=1, le=480, title="Weeks allowed")
    reward: Packed[Effect] = Field(title="Reward")

    def row(self, world: World) -> QuestRow:
        return world.tables(EncounterTables).quest[self.kind]

    def worded(self, wording: str) -> str:
        slots = self.slots | {"target": self.target, "a_target": with_article(self.target)}
        if self.foe is None:
            return fill(wording, slots)
        return fill(wording, slots | self.foe.slots, many=self.foe.many)

    def task(self, world: World) -> str:
        return self.rewritten or self.worded(self.row(world).task)

    def is_vague(self, world: World) -> bool:
        return not self.rewritten and self.target == self.row(world).stand_in

    @property
    def project(self) -> str | None:
        """What must be built to finish it."""
        return self.target if self.kind == "build" and not self.rewritten else None

    @property
    def prize(self) -> HexId | None:
        """What must be taken to finish it, unless the DM has named something else."""
        return None if self.rewritten else self.sites.get(self.target)

    @property
    def opens_trade(self) -> bool:
        opens = self.kind == "trade-route" and self.slots.get("choice") == "open"
        return opens and not self.rewritten

    @property
    def occasion(self) -> str | None:
        """What must be hosted to finish it."""
        return folded(self.target) if self.kind == "host" and not self.rewritten else None

    def victim(self, world: World) -> DomainId | None:
        """The domain that it would harm."""
        harms = self.kind in ("sabotage", "trade-route") and not self.opens_trade
        rival = called(world, self.target) if harms and not self.rewritten else None
        return rival.id if rival else None


def roll_commission(draw: Draw) -> Commission:
    row = draw.row(draw.tables.quest, "quest")
    view, hex_ = draw.game.seen_by(court(draw.domain)), draw.hex()
    slots = {"name": draw.stranger(), "choice": draw.pick(row.choices, "choice")}
    foe = None
    sites: dict[str, HexId] = {}
    match row.id:
        case "defend":
            slots |= draw_scene(draw, hex_)
            targets, foe = [slots["place"]], _antagonist(draw, hex_)
        case "build":
            listed = view.tables(WorksTables).projects
            plans = [
                p for p in listed if not (walls_of(view, p.name) or improvement_of(view, p.name))
            ]
            targets = [*(plan.name for plan in plans), slots["choice"]]
            # Under a fort, a bridge is built only where there is a river to cross.
            if is_roadwork(view, "bridge") and not any(
                h.river for h in hexes_of(view, draw.domain)
            ):
                targets = [target for target in targets if target != "bridge"]
        case "recover":
            slots["item"] = draw.item("minor")[0]
            targets = [_place(draw, view, near) for near in hiding_places(view, hex_)]
        case "conquer":
            sites = {_place(draw, view, near): near.id for near in prizes_for(view, draw.domain)}
            targets = list(sites)
        case "host":
            targets = [slots["choice"]]
        case "trade-route":
            slots["goods"] = _commodity(draw)
            targets = [rival.name for rival in rivals_of(view, draw.domain)]
        case _:
            targets = [rival.name for rival in rivals_of(view, draw.domain)]
    return Commission(
        kind=row.id,
        wording=draw.wording(row.news),
        slots=slots,
        foe=foe,
        sites=sites,
        target=draw.pick(targets or [row.stand_in], "target"),
        weeks=draw.settings.quest_weeks,
        reward=_roll_reward(draw),
    )


def _antagonist(draw: Draw, hex_: Hex) -> Band:
    strongest = draw.tables.strongest_antagonist
    creature = draw_creature(draw, hex_.terrain, lambda creature: creature.cr <= strongest)
    rolled = number_appearing(draw, creature, "number (halved)")
    return Band(creature=creature, count=max(1, rolled // 2))


def _place(draw: Draw, view: World, hex_: Hex) -> str:
    name = place_in_prose(view, draw.domain, hex_)
    if hex_.holder is None or hex_.holder == draw.domain:
        return name
    holder = name_of(view, hex_.holder)
    return name if holder in name else f"{name} in {holder}"


def _commodity(draw: Draw) -> str:
    """Something that the domain produces, or that its land could."""
    regions = regions_of(draw.game, draw.domain)
    # A scenario gives only a resource's kind, and “animal” is nothing to trade in.
    if goods := [r.name for region in regions for r in region.resources if r.name != r.kind]:
        return draw.pick(goods, "goods")
    return roll_resource(draw.game, home_of(draw.game, draw.domain).terrain, draw.domain)[0].name


def _roll_reward(draw: Draw) -> Effect:
    row = draw.row(draw.tables.reward, "reward")
    match row.id:
        case "coin":
            return roll_coin(draw, row.amount)
        case "recruits":
            troops = Recruits if draw.game.has_rules_for(Subject.RECRUITING) else Company
            return troops(name="Recruits", foot=SQUAD)
        case "citizens":
            return roll_citizens(draw, row.amount)
        case "magic-item":
            return Belonging(name=draw.item("F")[0])
        case "trade-access":
            return Favour(kind="trade access")
        case _:
            return Belonging(name=MAP_TO + draw.item("G")[0])
