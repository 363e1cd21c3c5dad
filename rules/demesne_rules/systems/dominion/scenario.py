"""What a scenario can say of a domain's ruler and government."""

from pydantic import Field

from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import Keyword, Name
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.entries import Entry
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.dominion.confidence.score import begin_confidence
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE, LOWEST_SCORE, Alignment, Title
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship


class LordshipEntry(Entry):
    title: Keyword[Title] = Title.BARON
    confidence: int | None = Field(None, ge=LOWEST_SCORE, le=HIGHEST_SCORE)
    alignment: Keyword[Alignment] = Alignment.NEUTRAL
    steward: Name | None = None


def seat_lord(game: Game, domain: Domain, entry: LordshipEntry) -> None:
    if not game.has_rules_for(Subject.FEALTY):
        return
    game.put(Lordship(domain=domain.id, title=entry.title))
    game.put(Government(domain=domain.id, alignment=entry.alignment, steward=entry.steward))
    if entry.confidence is not None:
        begin_confidence(game, domain.id, entry.confidence)
