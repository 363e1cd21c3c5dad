"""Shutting a plague in."""

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Region, holder_of
from demesne_rules.systems.liege.news import digests
from demesne_rules.systems.liege.regions import chosen_region, is_hidden, regions_held
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.security import insecurity
from demesne_rules.systems.liege.unrest.unrest import move_unrest


def stricken_regions(world: World, domain: DomainId) -> list[Region]:
    return [region for region in regions_held(world, domain) if world.find(Plague, region.id)]


class Quarantine(RulerOrder, tag="quarantine"):
    region: str | None = None
    lift: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        stricken = stricken_regions(game, domain.id)
        if not stricken:
            raise Refusal(f"No region of {domain.name} has the plague.")
        fitting = [r for r in stricken if game.get(Plague, r.id).quarantined == self.lift]
        choices = stricken if self.region or not fitting else fitting
        region = chosen_region(choices, self.region, "region of yours with the plague")
        plague = game.get(Plague, region.id)
        if plague.quarantined != self.lift:
            state = "not" if self.lift else "already"
            raise Refusal(f"{region.name} is {state} under quarantine.")
        if self.lift:
            title, news = f"Quarantine lifted in {region.name}", "The roads are open again."
            text, lines = f"{news} The plague remains.", []
        else:
            if cause := insecurity(game, region, domain.id):
                raise Refusal(
                    f"A quarantine takes a region held securely, and {region.name} is not: {cause}."
                )
            title, news = f"Quarantine in {region.name}", "Guards turn back all who try to leave."
            text = f"{news} The plague cannot spread from here, though it can still worsen."
            lines = [*_resent(game, region), *_outlook(game, plague)]
        game.put(plague.with_(quarantined=not self.lift))
        game.tell(court(domain.id), Report(title, text, lines))
        if not is_hidden(game, region):
            game.tell(EVERYONE, Report(title, news))
        return (
            f"{domain.name} {'lifted its' if self.lift else 'put a'} quarantine on {region.name}."
        )


def _resent(game: Game, region: Region) -> list[Line]:
    unrest = game.tables(LiegeTables).sickness.quarantine_unrest
    return move_unrest(game, region, unrest, "the quarantine")


def _outlook(world: World, plague: Plague) -> list[Line]:
    unrest = world.tables(LiegeTables).sickness.quarantine_unrest
    until = "until the plague abates, or you use /quarantine with lift"
    spent = Line("This outbreak has already spread as far as it will. Only a new one is held in.")
    return [Line("Each winter", f"+{unrest} unrest", until), *[spent] * (not plague.fresh)]


def keep_quarantines(game: Game) -> None:
    courts = digests()
    for plague in game.where(Plague, "quarantined", True):
        region = game.get(Region, plague.region)
        if holder := holder_of(game, region):
            courts[holder].lines += _resent(game, region)
    for domain, digest in courts.items():
        title = f"Another winter of quarantine in {name_of(game, domain)}"
        text = "The cordon holds, and those inside it do not forgive you."
        game.tell(court(domain), Report(title, text, digest.lines, tone="bad"))
