"""The DM's hand on forts and land."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Name, counted, listed, named
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import (
    HAMLET_LIMIT,
    FortKind,
    Hex,
    Terrain,
    hexes_near,
    read_fort,
)
from demesne_rules.realm.land.places import find_hex
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.systems.holdings import ways_out
from demesne_rules.systems.holdings.forts.forts import Fort
from demesne_rules.systems.holdings.forts.garrisons import Defence, defence_of
from demesne_rules.systems.holdings.founding import man_fort, place_fort
from demesne_rules.systems.holdings.hazards.crises import end_crisis
from demesne_rules.systems.holdings.territory.zones import Passage

NO_FORT = "none"
_OFF_THE_MAP = f"There is no hex {{}} on the map. {ways_out.ADD_HEX}".format


class Razing(Fact):
    pass


class Seizing(DomainFact):
    """Another's hex would go to this domain."""


class FortRuledOn(DomainFact):
    fort: Fort
    defence: Defence


def _kind(text: object) -> object:
    return text if text in (None, NO_FORT) else read_fort(text)


class RuleOnFort(DmOrder, tag="holdings-rule-on-fort"):
    hex: str
    kind: Annotated[FortKind | Literal["none"] | None, BeforeValidator(_kind)] = None
    holder: str | None = None
    name: Name | None = None
    garrison: Count | None = None
    """Troops to add."""
    mounted: bool = False
    exhaustion: Count | None = None
    end_crisis: bool = False

    def decree(self, game: Game) -> str:
        hex_ = find_hex(game, self.hex, _OFF_THE_MAP)
        kind = self.kind or hex_.fort
        if kind is None or (kind == NO_FORT and hex_.fort is None):
            raise Refusal(f"There is no fort in hex {hex_.id}. Give a kind to place one.")
        if not isinstance(kind, FortKind):
            game.confirm(Razing(place=hex_.id))
            game.put(hex_.with_(fort=None))
            return f"The fort in hex {hex_.id} was razed."
        if self.holder is not None:
            holder = named(game.all(Domain), self.holder, "domain")
            if hex_.holder not in (None, holder.id):
                game.confirm(Seizing(holder.id, place=hex_.id))
            transfer_land(game, [hex_], holder.id, "The DM placed a fort")
        place_fort(game, game.get(Hex, hex_.id), kind, self.name)
        if (fort := game.find(Fort, hex_.id)) is None:
            if self.garrison or self.name or self.exhaustion or self.end_crisis:
                raise Refusal(f"Nobody holds hex {hex_.id}. Give a holder too.")
            return f"An empty {kind.title()} stands in hex {hex_.id}."
        return self._equip(game, fort)

    def _equip(self, game: Game, fort: Fort) -> str:
        if self.exhaustion is not None:
            fort = game.put(fort.with_(exhaustion=self.exhaustion))
        man_fort(game, fort.hex, self.garrison or 0, mounted=self.mounted)
        defence = defence_of(game, fort)
        if self.end_crisis:
            end_crisis(game, fort)
        elif game.get(Domain, fort.domain).players and self != RuleOnFort(hex=self.hex):
            game.tell(court(fort.domain), FortRuledOn(fort.domain, fort, defence, place=fort.hex))
        return f"{fort.name}: garrison {defence.garrison.strength}, hazard +{defence.penalty}."


class RuleOnLand(DmOrder, tag="holdings-rule-on-land"):
    hex: str
    radius: int = Field(0, ge=0, le=100)
    cleared: bool | None = None
    safe_passage: bool | None = None
    hamlets: int | None = Field(None, ge=0, le=HAMLET_LIMIT)

    def decree(self, game: Game) -> str:
        centre = find_hex(game, self.hex, _OFF_THE_MAP)
        hexes, changes = hexes_near(game, centre, self.radius), []
        if self.cleared is not None:
            hexes = [game.put(hex_.with_(cleared=self.cleared)) for hex_ in hexes]
            changes.append("cleared" if self.cleared else "not cleared")
        if self.safe_passage is not None:
            for hex_ in hexes:
                game.set(Passage, hex_.id, Passage(hex=hex_.id) if self.safe_passage else None)
            changes.append("safe passage" if self.safe_passage else "no safe passage")
        if self.hamlets is not None:
            for hex_ in (each for each in hexes if each.terrain is not Terrain.WATER):
                game.put(hex_.with_hamlets(self.hamlets))
            changes.append(f"{counted(self.hamlets, 'Hamlet')} where it is dry")
        if not changes:
            raise Refusal("Say what to set: cleared, safe_passage or hamlets.")
        where = f"{len(hexes):,} hexes round {centre.id}" if len(hexes) > 1 else f"Hex {centre.id}"
        return f"{where}: {listed(changes)}."
