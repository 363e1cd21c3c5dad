"""What a scenario can say of a domain's ruler and government."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.text import Name, folded
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.entries import Entry
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.dominion.confidence.score import begin_confidence
from demesne_rules.systems.dominion.court.holidays import proclaim_holidays
from demesne_rules.systems.dominion.tables import HIGHEST_SCORE, LOWEST_SCORE, Alignment, Title
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship

_OTHER_WORDS = {
    Title.BARON: ("baroness", "barony", "lord", "lady"),
    Title.VISCOUNT: ("viscountess", "viscounty"),
    Title.COUNT: ("countess", "county", "earl", "earldom"),
    Title.MARQUIS: ("marquess", "marchioness", "marquise", "margrave", "margravine", "march"),
    Title.DUKE: ("duchess", "duchy"),
    Title.ARCHDUKE: ("archduchess", "archduchy", "grand duke", "grand duchess"),
    Title.PRINCE: ("princess", "principality"),
    Title.CROWN_PRINCE: ("crown princess",),
    Title.KING: ("queen", "kingdom"),
    Title.EMPEROR: ("empress", "empire"),
}


def _title(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    word = folded(typed)
    return next((title for title, words in _OTHER_WORDS.items() if word in words), word)


def _alignment(typed: object) -> object:
    """These rules know only law and chaos, so “Lawful Good” and “LG” are lawful."""
    if not isinstance(typed, str):
        return typed
    word = re.sub(r"^true | (good|neutral|evil)$", "", folded(typed))
    return next((each for each in Alignment if re.fullmatch(f"{each[0]}[gne]?", word)), word)


class OpeningEntry(Entry):
    """These rules add no key to the top of the file."""


class LordshipEntry(Entry):
    title: Annotated[Title, BeforeValidator(_title)] = Title.BARON
    confidence: int | None = Field(None, ge=LOWEST_SCORE, le=HIGHEST_SCORE)
    alignment: Annotated[Alignment, BeforeValidator(_alignment)] = Alignment.NEUTRAL
    steward: Name | None = None


def seat_lord(game: Game, domain: Domain, entry: LordshipEntry) -> None:
    if not game.has_rules_for(Subject.FEALTY):
        return
    game.put(Lordship(domain=domain.id, title=entry.title, sworn=game.week))
    game.put(Government(domain=domain.id, alignment=entry.alignment, steward=entry.steward))
    if entry.confidence is not None:
        begin_confidence(game, domain.id, entry.confidence)


def open_the_month(game: Game, _: OpeningEntry) -> None:
    """A holiday of the month that is just beginning is still to be kept."""
    if game.has_rules_for(Subject.CONFIDENCE) and game.week and game.week % MONTH == 0:
        proclaim_holidays(game)
