"""A force that meets another, or crosses a border, stops while the DM judges."""

from functools import partial

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import friends_of
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.places import place_name
from demesne_rules.realm.military.forces import Force, forces_of
from demesne_rules.realm.signals import EnemyEntered
from demesne_rules.realm.views.military.roster import whereabouts
from demesne_rules.systems.liege.foraging.reach import culprits
from demesne_rules.systems.liege.marching.routes import crosses_border
from demesne_rules.systems.liege.news import say


class Halt(Request, tag="liege.halt"):
    is_an_order = False

    domain: DomainId
    hex: HexId
    forces: tuple[str, ...]
    title: str
    news: str

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to march on from hex {self.hex}"

    def _standing(self, world: World) -> list[Force]:
        return [force for key in self.forces if (force := world.find(Force, key))]

    def _held_up(self, force: Force) -> bool:
        return force.halted and force.hex == self.hex

    def present(self, world: World) -> Report:
        lines = [
            Line(f"{f.name} of {name_of(world, f.domain)}", f.strength, whereabouts(f))
            for f in self._standing(world)
        ]
        if any(map(self._held_up, self._standing(world))):
            ways = "Approve to let every march go on, or refuse to leave that to the rulers."
        else:
            ways = "No march is held up, so either answer only clears this from your desk."
        ways += " If it comes to blows, record the result with /dm battle."
        return Report(self.title, f"{self.news}\n\n{ways}", lines)

    def approve(self, game: Game) -> None:
        for force in self._standing(game):
            if self._held_up(force):
                game.put(force.with_(halted=False))
                text = self.note or f"Nothing bars the way to hex {force.route[-1]}."
                game.tell(court(force.domain), Report(f"{force.name} marches on", text))
            elif self.note and force.id == self.forces[0]:
                game.tell(self.asker, Report(f"News of {force.name}", self.note))

    def veto(self, game: Game) -> None:
        force = game.find(Force, self.forces[0])
        if force and (self.note or self._held_up(force)):
            text = self.note or "The DM leaves its next step to you: /force move."
            game.tell(self.asker, Report(f"News of {force.name}", text))

    def lapse(self, game: Game) -> None:
        """No ruler asked for this, and each can march on without it."""


def halt_if_challenged(game: Game, force: Force, left: Hex | None, here: Hex) -> bool:
    """Call when the force has just entered `here`."""
    friends = friends_of(game, force.domain)
    foes = [other for other in game.where(Force, "hex", here.id) if other.domain not in friends]
    invaded = here.holder if crosses_border(left, here, friends) else None
    if not foes and invaded is None:
        return False

    name = partial(name_of, game)
    place, deeds = place_name(game, here), []
    met = list(dict.fromkeys(foe.domain for foe in foes))
    if invaded:
        deeds.append(f"has crossed into {name(invaded)}")
    if foes:
        deeds.append(f"has met troops of {listed(map(name, met))}")
    for each in (force, *foes):
        game.put(each.with_(halted=bool(each.route), hours=0 if each is force else each.hours))

    text = f"{force.name} {listed(deeds)}. The DM has been told. {_next_step([force])}"
    game.tell(court(force.domain), Report(f"{force.name} halts in {place}", text))
    for domain in met:
        own = [foe for foe in foes if foe.domain == domain]
        text = (
            f"Troops of {name(force.domain)} have come upon {listed(foe.name for foe in own)}. "
            f"The DM has been told. {_next_step(own)}"
        )
        game.tell(court(domain), Report(f"Banners in {place}", text, tone="bad"))
    if invaded:
        if invaded not in met:
            text = say(game, "crossing", who=culprits(game, invaded, force), place=place)
            game.tell(
                court(invaded),
                Report(f"The border of {name(invaded)} is crossed", text, tone="bad"),
            )
        # Or an army split into fifty would shake the domain fifty times.
        if force.troops and not _joins_an_invasion(game, force, invaded):
            game.signal(EnemyEntered(invaded))
    halt = Halt(
        domain=force.domain,
        hex=here.id,
        forces=tuple(each.id for each in (force, *foes)),
        title=f"{'Forces meet' if foes else 'A border is crossed'} in {place}",
        news=f"{force.name} of {name(force.domain)} {listed(deeds)}.",
    )
    ask_dm(game, halt)
    return True


def _joins_an_invasion(world: World, force: Force, invaded: DomainId) -> bool:
    fellows = (other for other in forces_of(world, force.domain) if other.id != force.id)
    return any(f.troops and world.get(Hex, f.hex).holder == invaded for f in fellows)


def _next_step(forces: list[Force]) -> str:
    if any(force.route for force in forces):
        return "The march waits for the DM's word, or for yours: /force move."
    return "To fight or parley, say so with /order."
