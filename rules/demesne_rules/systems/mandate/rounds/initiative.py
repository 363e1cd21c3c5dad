"""The order in which nations take their turns."""

from collections.abc import Sequence
from itertools import groupby

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.systems.mandate.actions.pools import throw
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.nations.traits import GOVERNMENT, TEMPERANCE


def roll_initiative(game: Game, domains: Sequence[DomainId]) -> tuple[DomainId, ...]:
    """Ties go to the higher Temperance, and are then rolled again."""
    if len(domains) < 2:
        return tuple(domains)
    scores = {}
    for domain in domains:
        nation = game.get(Nation, domain)
        temperance = nation.rating(TEMPERANCE)
        dice = throw(game, nation.rating(GOVERNMENT) + temperance, "initiative", domain)
        scores[domain] = -dice.successes, -temperance
    ranks = groupby(sorted(domains, key=scores.__getitem__), key=scores.__getitem__)
    return tuple(domain for _, tied in ranks for domain in roll_initiative(game, list(tied)))
