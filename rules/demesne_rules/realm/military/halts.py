"""A force that meets another, or crosses a border, stops while the DM judges."""

from collections.abc import Callable, Sequence

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm
from demesne_rules.engine.system import Slot
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import friends_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import Force, forces_of
from demesne_rules.realm.military.routes import crosses_border
from demesne_rules.realm.signals import EnemyEntered

RECOGNITION = Slot[Callable[[World, DomainId, Force], bool]]()
"""Whether a domain learns whose force is in its land, when none of its own has met it."""


class ForceHalted(Fact):
    force: Force
    invaded: DomainId | None
    met: Sequence[DomainId]


class ForcesMet(Fact):
    """For those who were come upon."""

    own: Sequence[Force]
    by: DomainId


class BorderCrossed(DomainFact):
    by: DomainId | None
    """None if nobody knew the banner."""


class HaltJudged(Fact):
    force: Force
    marches_on: bool
    note: str


class Halt(Request, tag="halt"):
    is_an_order = False

    domain: DomainId
    hex: HexId
    forces: tuple[str, ...]
    name: str
    """Of the first, which entered the hex."""
    invaded: DomainId | None
    met: tuple[DomainId, ...]

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to march on from hex {self.hex}"

    def standing(self, world: World) -> list[Force]:
        return [force for key in self.forces if (force := world.find(Force, key))]

    def holds_up(self, force: Force) -> bool:
        return force.halted and force.hex == self.hex

    def approve(self, game: Game) -> None:
        for force in self.standing(game):
            held_up = self.holds_up(force)
            if held_up:
                game.put(force.with_(halted=False))
            if held_up or (self.note and force.id == self.forces[0]):
                game.tell(
                    court(force.domain), HaltJudged(force, held_up, self.note, place=self.hex)
                )

    def veto(self, game: Game) -> None:
        force = game.find(Force, self.forces[0])
        if force and (self.note or self.holds_up(force)):
            game.tell(self.asker, HaltJudged(force, False, self.note, place=self.hex))

    def lapse(self, game: Game) -> None:
        """No ruler asked for this, and each can march on without it."""


def halt_if_challenged(game: Game, force: Force, left: Hex | None, here: Hex) -> bool:
    """Call when the force has just entered `here`."""
    friends = friends_of(game, force.domain)
    foes = [other for other in game.where(Force, "hex", here.id) if other.domain not in friends]
    invaded = here.holder if crosses_border(left, here, friends) else None
    if not foes and invaded is None:
        return False

    met = tuple(dict.fromkeys(foe.domain for foe in foes))
    for each in (force, *foes):
        game.put(each.with_(halted=bool(each.route), hours=0 if each is force else each.hours))

    game.tell(court(force.domain), ForceHalted(force, invaded, met, place=here.id))
    for domain in met:
        own = [foe for foe in foes if foe.domain == domain]
        game.tell(court(domain), ForcesMet(own, force.domain, place=here.id))
    if invaded:
        if invaded not in met:
            known = any(knows(game, invaded, force) for knows in game.provided(RECOGNITION))
            by = force.domain if known else None
            game.tell(court(invaded), BorderCrossed(invaded, by, place=here.id))
        # Or an army split into fifty would shake the domain fifty times.
        if force.troops and not _joins_an_invasion(game, force, invaded):
            game.signal(EnemyEntered(invaded))
    halt = Halt(
        domain=force.domain,
        hex=here.id,
        forces=tuple(each.id for each in (force, *foes)),
        name=force.name,
        invaded=invaded,
        met=met,
    )
    ask_dm(game, halt)
    return True


def _joins_an_invasion(world: World, force: Force, invaded: DomainId) -> bool:
    fellows = (other for other in forces_of(world, force.domain) if other.id != force.id)
    return any(f.troops and world.get(Hex, f.hex).holder == invaded for f in fellows)
