"""Who is dealt a dilemma as a month opens, and which."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import ask_ruler, waiting
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import has_no_dm
from demesne_rules.realm.desk.standing import is_away
from demesne_rules.realm.dilemmas.casting import Neighbourhood
from demesne_rules.realm.dilemmas.dilemma import Dilemma
from demesne_rules.realm.dilemmas.pricing import Pricing
from demesne_rules.realm.dilemmas.tables import DilemmaTables, Party
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.subjects import Subject


def has_dilemmas(world: World) -> bool:
    setting = world.one(CampaignSettings).dilemmas
    wanted = has_no_dm(world) if setting == "auto" else setting == "always"
    return wanted and world.has_rules_for(Subject.INCOME)


def deal_dilemmas(game: Game) -> None:
    for domain in game.all(Domain) if has_dilemmas(game) else ():
        if _can_be_asked(game, domain):
            roll = game.roll("d6", "dilemma.check", domain.id)
            if roll.total <= game.tables(DilemmaTables).in_six:
                _deal(game, domain)


def _can_be_asked(world: World, domain: Domain) -> bool:
    is_ruled = domain.players and hexes_of(world, domain.id) and not is_away(world, domain.id)
    return bool(is_ruled) and not waiting(world, Dilemma, domain.id)


def _deal(game: Game, domain: Domain) -> None:
    around, tables = Neighbourhood(game, domain.id), game.tables(DilemmaTables)
    cast = {card.name: (card, casts) for card in tables.cards if (casts := around.casts(card))}
    reprisals = [name for name, (card, _) in cast.items() if card.party is Party.FOE]
    names = [name for name in cast if name not in reprisals]
    if (
        reprisals
        and game.roll("d6", "dilemma.reprisal", domain.id).total <= tables.reprisals_in_six
    ):
        names = reprisals
    if names:
        card, casts = cast[deal(game, court(domain.id), names, "dilemma.card")]
        chosen = game.pick(casts, "dilemma.cast", domain.id)
        ask_ruler(game, Pricing(game, domain.id, chosen).dilemma(card))
