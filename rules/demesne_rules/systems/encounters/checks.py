"""The weekly checks, and the favours that bend them."""

from collections.abc import Callable, Sequence
from itertools import repeat

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Option, ask_dm
from demesne_rules.engine.model import Packed
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import has_no_dm, propose
from demesne_rules.realm.desk.unattended import judge_event
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.signals import FortThreatened
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.encounters.draw import Draw, Wish
from demesne_rules.systems.encounters.encounter import Encounter
from demesne_rules.systems.encounters.places import has_port
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.visitors.favours import (
    SURE_OF_A_VISIT,
    FavourKind,
    use_favour,
)
from demesne_rules.systems.encounters.visitors.visitors import roll_visit
from demesne_rules.systems.encounters.wilderness.bestiary import Band
from demesne_rules.systems.encounters.wilderness.reports import roll_report

WILDERNESS_STEP, CIVILIZED_STEP = "encounters.wilderness_check", "encounters.civilized_check"
FIRST = Option("first", "The first")
SECOND = Option("second", "The second")


class Fork(Encounter, tag="encounters.fork"):
    """Two results, of which the ruler chooses the one that happens."""

    heading: str
    wording: str
    first: Packed[Encounter]
    second: Packed[Encounter]

    def title(self, world: World) -> str:
        return self.heading.format(domain=self.realm(world))

    def story(self, world: World) -> str:
        return self.wording

    def in_short(self, world: World) -> str:
        return f"First: {self.first.title(world)}. Second: {self.second.title(world)}"

    def bands(self) -> list[Band]:
        return [*self.first.bands(), *self.second.bands()]

    def is_routine(self, world: World) -> bool:
        return self.first.is_routine(world) and self.second.is_routine(world)

    def another(self, draw: Draw) -> "Fork":
        return self.with_(words="", **_twice(draw, self.first.another))

    def options(self, world: World) -> Sequence[Option]:
        return FIRST, SECOND

    def default(self, world: World) -> Option:
        return FIRST

    def resolve(self, game: Game, option: str, words: str) -> None:
        chosen = self.first if option == FIRST.id else self.second
        if not chosen.gap(game):
            chosen.publish(game)
        elif has_no_dm(game):
            judge_event(game, chosen.with_(favour=self.favour))
        else:
            ask_dm(game, chosen.with_(favour=self.favour))
            game.tell(court(self.domain), ChoiceDelayed(self.domain, chosen))


class ChoiceDelayed(DomainFact):
    chosen: Encounter


def check_for_encounters(game: Game) -> None:
    for domain in game.all(Domain):
        wild, civilized = weekly_checks(game, domain)
        for check in (*repeat(wilderness_check, wild), *repeat(civilized_check, civilized)):
            if encounter := check(game, domain.id, None):
                propose(game, encounter)


def weekly_checks(world: World, domain: Domain) -> tuple[int, int]:
    """How many wilderness checks the domain makes, and how many civilized."""
    settings, hexes = world.one(EncounterSettings), hexes_of(world, domain.id)
    if not hexes or not (domain.players or settings.unruled_domains):
        return 0, 0
    # A fort's Hazard Die stands for the wilderness check.
    guarded = world.has_rules_for(Subject.FORTS) and any(hex_.fort for hex_ in hexes)
    trades = world.get(Estate, domain.id).trade_routes > 0 or has_port(world, domain.id)
    civilized = settings.civilized_checks + (settings.trade_checks if trades else 0)
    return 0 if guarded else settings.wilderness_checks, civilized


def wilderness_check(game: Game, domain: DomainId, wish: Wish | None) -> Encounter | None:
    return _report(game, domain, wish) if _is_positive(game, domain, WILDERNESS_STEP) else None


def civilized_check(game: Game, domain: DomainId, wish: Wish | None) -> Encounter | None:
    favour = use_favour(game, domain, *SURE_OF_A_VISIT)
    if favour or _is_positive(game, domain, CIVILIZED_STEP):
        return _bent_by(favour, Draw(game, domain, wish), roll_visit)
    return None


def report_threat(game: Game, threat: FortThreatened) -> None:
    players = game.get(Domain, threat.domain).players
    if players or game.called_for or game.one(EncounterSettings).unruled_domains:
        propose(game, _report(game, threat.domain, Wish(hex=threat.hex)))


def _is_positive(game: Game, domain: DomainId, step: str) -> bool:
    return game.roll("d20", step, domain).total >= game.one(EncounterSettings).positive_from


def _report(game: Game, domain: DomainId, wish: Wish | None) -> Encounter:
    return _bent_by(use_favour(game, domain, "diplomat"), Draw(game, domain, wish), roll_report)


def _bent_by(favour: FavourKind | None, draw: Draw, roll: Callable[[Draw], Encounter]) -> Encounter:
    choice = draw.tables.choices.get(favour or "")
    if choice is None:
        encounter = roll(draw)
    else:
        wording, both = draw.wording(choice.news), _twice(draw, roll)
        encounter = Fork(
            domain=draw.domain, wish=draw.wish, heading=choice.title, wording=wording, **both
        )
    return encounter.with_(favour=favour) if favour else encounter


def _twice(draw: Draw, roll: Callable[[Draw], Encounter]) -> dict[str, object]:
    first, second = (roll(Draw(draw.game, draw.domain, draw.wish)) for _ in range(2))
    return {"first": first, "second": second, "rolls": (*first.rolls[:1], *second.rolls[:1])}
