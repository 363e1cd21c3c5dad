"""What new house rules do to territory and development."""

from collections.abc import Iterator

from demesne_rules.engine.game import Game
from demesne_rules.engine.world import World
from demesne_rules.realm.settings import Consequence
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.holdings.forts.forts import Holding
from demesne_rules.systems.holdings.settlements.development import develop
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.territory import survey


def survey_afresh(game: Game, before: World) -> Iterator[Consequence]:
    changed = before.tables(HoldingsTables) != game.tables(HoldingsTables)
    if changed and game.has_rules_for(Subject.FORTS):
        domains = [holding.domain for holding in game.all(Holding)]
        survey(game, domains)
        for domain in domains:
            develop(game, domain)
        yield Consequence("Territory and development are reckoned afresh.")
