"""How the people take a change of ruler."""

from typing import Annotated

from pydantic import Field

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.realm.domains.succession import WouldSucceed
from demesne_rules.systems.dominion.confidence.bands import take_sides
from demesne_rules.systems.dominion.confidence.checks import check_now
from demesne_rules.systems.dominion.confidence.score import (
    Confidence,
    Reading,
    restart_the_cap,
    roll_base,
    set_band,
    set_score,
)
from demesne_rules.systems.dominion.tables import (
    HIGHEST_SCORE,
    Alignment,
    DominionTables,
    Reaction,
    Title,
)
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship

Abilities = Annotated[int, Field(ge=18, le=150)]
"""The sum of a ruler's six ability scores."""


class SuccessionAsked(Fact):
    asked: WouldSucceed
    old_title: Title
    new_title: Title
    inherited: bool


class PeopleReacted(DomainFact):
    reaction: Reaction | None
    old_alignment: Alignment
    base: int
    title: Title
    next_check: int


def meet_the_people(
    game: Game, domain: DomainId, alignment: Alignment, abilities: int | None
) -> None:
    """The reaction goes by the old ruler's alignment and score, and falls on the new ruler's."""
    tables = game.tables(DominionTables)
    government, old = game.get(Government, domain), game.get(Confidence, domain)
    chance = tables.reaction_chance[government.alignment]
    rolls = [game.roll("d100", "dominion.reacts", domain)] if 0 < chance < 100 else []
    reaction = None
    if chance >= (rolls[0].total if rolls else 100):
        rolls.append(game.roll("d20", "dominion.reaction", domain))
        reaction = tables.removal.at(old.score).reactions[(rolls[-1].total - 1) // 5]
    base, base_dice = roll_base(game, domain, abilities)
    modifier = {"U": -tables.reaction, "F": tables.reaction}.get(reaction or "", 0)
    violent = reaction == "V"
    game.put(government.with_(alignment=alignment))
    fresh = old.with_(base=base, ceiling=HIGHEST_SCORE, closing=None)
    game.put(fresh.with_(reaction=modifier, afield=violent))
    restart_the_cap(game, domain)
    turbulent = tables.bands.rows[0].span[1]
    working = "; ".join(map(str, (*base_dice, *rolls)))
    score = set_score(
        game, domain, min(base, turbulent) if violent else base, "A new ruler", working
    )
    set_band(game, domain, Reading(score.after, "starting"))
    title = game.get(Lordship, domain).title
    dice = [*rolls, *base_dice]
    reacted = PeopleReacted(
        domain, reaction, government.alignment, base, title, modifier, changes=[score], rolls=dice
    )
    game.tell(court(domain), reacted)
    if violent:
        check_now(game, domain, "a violent reaction")
    else:
        take_sides(game, domain)
