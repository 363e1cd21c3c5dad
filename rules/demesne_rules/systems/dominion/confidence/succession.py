"""Changing a domain's ruler, and how the people take it."""

from typing import Annotated

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, DomainId, UserId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.words.text import Keyword, named
from demesne_rules.realm.domains.corulers import confirm_parting, set_rulers
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.signals import Acceded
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
from demesne_rules.systems.dominion.vassals.dignities import dignity_of, seated
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship, publish_address

Abilities = Annotated[int, Field(ge=18, le=150)]
"""The sum of a ruler's six ability scores."""


class RulerChanged(DomainFact):
    """For everyone."""


class SuccessionAsked(DomainFact):
    old_title: Title
    new_title: Title
    inherited: bool
    new_player: bool


class PeopleReacted(DomainFact):
    reaction: Reaction | None
    old_alignment: Alignment
    base: int
    title: Title
    next_check: int


def change_ruler(game: Game, domain: DomainId, alignment: Alignment, abilities: int | None) -> None:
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
    game.tell(EVERYONE, RulerChanged(domain))
    if violent:
        check_now(game, domain, "a violent reaction")
    else:
        take_sides(game, domain)


class Succession(DmOrder, tag="succession"):
    domain: str
    alignment: Keyword[Alignment] = Alignment.NEUTRAL
    abilities: Abilities | None = None
    player: UserId | None = None
    """Who plays the new ruler, if not the same people as before."""
    heir: bool | None = None
    """Whether the title passes on. Unless the DM says, it does while the players stay."""
    drop_pending: bool = False

    def alternative(self) -> "Succession":
        return self.with_(drop_pending=True)

    def decree(self, game: Game) -> str:
        domain = named(game.all(Domain), self.domain, "domain")
        newcomer = None if self.player in domain.players else self.player
        old = new = game.get(Lordship, domain.id)
        inherits = newcomer is None if self.heir is None else self.heir
        if not inherits:
            new = seated(game, old, None if newcomer is None else dignity_of(game, newcomer))
        warning = SuccessionAsked(
            domain.id, old.title, new.title, inherits, self.player is not None
        )
        confirm_parting(game, domain, warning, drop=self.drop_pending)
        if self.player is not None:
            set_rulers(game, domain, ())
            set_rulers(game, domain, (self.player,))
        if newcomer is not None:
            game.signal(Acceded(domain.id))
        game.put(new)
        publish_address(game, domain.id)
        change_ruler(game, domain.id, self.alignment, self.abilities)
        return f"{domain.name} has a new ruler."
