"""The weekly checks, and the favours that bend them."""

from collections.abc import Callable, Sequence

from demesne_rules.core.audience import DomainId
from demesne_rules.core.domains import Domain, Estate
from demesne_rules.core.game import Game
from demesne_rules.core.land import hexes_of
from demesne_rules.core.matters import Option, ask_dm, ask_ruler
from demesne_rules.core.model import Packed
from demesne_rules.core.reports import Line, Report, Section
from demesne_rules.core.world import World
from demesne_rules.encounters.audiences import roll_visit
from demesne_rules.encounters.boons import favours_of
from demesne_rules.encounters.encounter import Encounter
from demesne_rules.encounters.settings import EncounterSettings
from demesne_rules.encounters.wilderness import roll_report

FIRST = Option("first", "The first")
SECOND = Option("second", "The second")


class Fork(Encounter, tag="encounters.fork"):
    """Two results, of which the ruler chooses the one that happens."""

    first: Packed[Encounter]
    second: Packed[Encounter]

    def story(self, world: World) -> str:
        return "A favour is repaid. Only one of these will come to pass, and the choice is yours."

    def present(self, world: World) -> Report:
        reports = self.first.present(world), self.second.present(world)
        sections = [
            Section(f"{place}: {report.title}", [Line(report.text), *report.lines])
            for place, report in zip(("First", "Second"), reports, strict=True)
        ]
        title = f"Two roads for {world.get(Domain, self.domain).name}"
        rolls = [roll for report in reports for roll in report.rolls]
        return Report(title, self.told(world), sections=sections, rolls=rolls)

    def reroll(self, game: Game) -> "Fork":
        return self.with_(words="", first=self.first.reroll(game), second=self.second.reroll(game))

    def options(self, world: World) -> Sequence[Option]:
        return FIRST, SECOND

    def default(self, world: World) -> Option:
        return FIRST

    def resolve(self, game: Game, option: str, words: str) -> None:
        ask_ruler(game, self.first if option == FIRST.id else self.second)


def check_for_encounters(game: Game) -> None:
    settings = game.one(EncounterSettings)
    for domain in game.all(Domain):
        if not hexes_of(game, domain.id):
            continue
        _check_wilderness(game, domain.id)
        trades = game.get(Estate, domain.id).trade_routes > 0
        for _ in range(1 + settings.trade_checks * trades):
            _check_civilized(game, domain.id)


def _check_wilderness(game: Game, domain: DomainId) -> None:
    if _positive(game, domain, "encounters.wilderness_check"):
        _propose(game, domain, roll_report, twice=_use_favour(game, domain, "diplomat"))


def _check_civilized(game: Game, domain: DomainId) -> None:
    if _use_favour(game, domain, "bard"):
        _propose(game, domain, roll_visit, twice=True)
    elif _use_favour(game, domain, "trade_access") or _positive(
        game, domain, "encounters.civilized_check"
    ):
        _propose(game, domain, roll_visit, twice=False)


def _positive(game: Game, domain: DomainId, step: str) -> bool:
    return game.roll("d20", step, domain).total >= game.one(EncounterSettings).positive_from


def _use_favour(game: Game, domain: DomainId, kind: str) -> bool:
    favours = favours_of(game, domain)
    if waiting := getattr(favours, kind):
        game.put(favours.with_(**{kind: waiting - 1}))
    return bool(waiting)


def _propose(
    game: Game, domain: DomainId, roll: Callable[[Game, DomainId], Encounter], *, twice: bool
) -> None:
    first = roll(game, domain)
    ask_dm(game, Fork(domain=domain, first=first, second=roll(game, domain)) if twice else first)
