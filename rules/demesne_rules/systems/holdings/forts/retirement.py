"""Characters retiring to rule one fort, or a whole domain."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court, player
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import NAME_LIMIT, Name, counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.corulers import set_rulers
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.domains.rulers import name_if_free, seat_of
from demesne_rules.systems.holdings.forts.entrusting import (
    Grant,
    Parting,
    check_can_spare,
    what_goes,
)
from demesne_rules.systems.holdings.forts.forts import Fort, fort_meant, forts_of
from demesne_rules.systems.holdings.forts.retirees import Retreat, is_retired
from demesne_rules.systems.holdings.tables import HoldingsTables


class GivingUp(DomainFact):
    """One fort, or else the whole domain."""

    characters: tuple[str, ...]
    fort: Fort | None = None
    grant: Grant | None = None


class DomainRetired(DomainFact):
    characters: tuple[str, ...]


class RuleGivenUp(DomainRetired):
    note: str


def _names(value: object) -> object:
    return [name for name in value.split(",") if name.strip()] if isinstance(value, str) else value


def _check_forts(world: World, domain: DomainId, retirees: int) -> None:
    if retirees > (forts := len(forts_of(world, domain))):
        raise Refusal(
            f"Each fort supports one retired character, and {name_of(world, domain)} "
            f"has {counted(forts, 'fort')} for {retirees:,}."
        )


class Retire(RulerOrder, tag="holdings-retire"):
    characters: Annotated[tuple[Name, ...], BeforeValidator(_names)] = Field(
        min_length=1, max_length=12
    )
    level: int = Field(ge=0, le=100)
    """The lowest among them. The DM, who has their sheets, is asked to approve."""
    fort: str | None = None
    whole: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        least, who = game.tables(HoldingsTables).retirement_level, listed(self.characters)
        if self.level < least:
            raise Refusal(f"A character must have reached level {least} to retire.")
        if self.whole and self.fort:
            raise Refusal("Give a fort, or set whole to True, but not both.")
        terms = {"domain": domain.id, "characters": self.characters, "level": self.level}
        if self.whole or len(forts_of(game, domain.id)) == 1:
            _check_forts(game, domain.id, len((*_retirees(game, domain.id), *self.characters)))
            if any(other.domain == domain.id for other in waiting(game, Abdication)):
                raise Refusal("A request to retire is already on the DM's desk.")
            game.confirm(GivingUp(domain.id, self.characters))
            ask_dm(game, Abdication(**terms))
        else:
            if len(self.characters) > 1:
                raise Refusal(
                    "A fort supports one retired character. Name one, or set whole to True."
                )
            fort = fort_meant(game, domain, self.fort)
            check_can_spare(game, fort)
            name = f"{who[: NAME_LIMIT - 10]}'s Hold"
            Retirement(**terms, fort=fort.hex, name=name).send(game)
            game.confirm(GivingUp(domain.id, self.characters, fort, what_goes(game, fort)))
        return f"The retirement of {who} awaits the DM."


def _retirees(world: World, domain: DomainId) -> tuple[str, ...]:
    return world.get(Retreat, domain).retirees if is_retired(world, domain) else ()


class Retiring(Request):
    domain: DomainId
    characters: tuple[str, ...]
    level: int

    @property
    def asker(self) -> Audience:
        return court(self.domain)

    def subject(self, world: World) -> str:
        return f"to retire {listed(self.characters)}"


class Retirement(Retiring, Parting, tag="holdings.retirement"):
    def approve(self, game: Game) -> None:
        retreat = self.found(game, None, self.characters[0])
        party = game.get(Domain, self.domain).players
        game.put(Retreat(domain=retreat, retirees=self.characters, party=party))


class Abdication(Retiring, tag="holdings.abdication"):
    def approve(self, game: Game) -> None:
        domain = game.get(Domain, self.domain)
        retirees = (*_retirees(game, domain.id), *self.characters)
        _check_forts(game, domain.id, len(retirees))
        party = (
            game.get(Retreat, domain.id).party if is_retired(game, domain.id) else domain.players
        )
        game.put(Retreat(domain=domain.id, retirees=retirees, party=party))
        set_rulers(game, domain, ())
        if seat_of(game, domain.id).name is None:
            name_if_free(game, domain.id, retirees[0])
        game.tell(EVERYONE, DomainRetired(domain.id, self.characters))
        for user in domain.players:
            game.tell(player(user), RuleGivenUp(domain.id, self.characters, self.note))
