"""What peasants under arms cost in income: their share, for every month in which they stand."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.edits import Edit, Edited
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import is_at_war
from demesne_rules.realm.military.forces import Force, Muster, heads
from demesne_rules.systems.dominion.economy.dues import take_back_services
from demesne_rules.systems.dominion.economy.income import Assessment, share_at_work
from demesne_rules.systems.dominion.settings import DominionSettings


class WorkLost(Fact):
    share: Fraction | None
    """Of all income. None while the levy has yet to take the field."""
    overspent: int = 0


def count_levies(game: Game, domain: DomainId) -> bool:
    """The month pays for the most who stood at once. Returns whether that has risen."""
    month, at_work = game.find(Assessment, domain), share_at_work(game, domain)
    if month is None or at_work >= month.at_work:
        return False
    game.put(month.with_(at_work=at_work))
    return True


def _charge_for_levies(game: Game, domains: Iterable[DomainId]) -> dict[DomainId, Change]:
    """Returns the change in each services purse, which a liege's shares through the salt tax."""
    poorer = [domain for domain in domains if count_levies(game, domain)]
    return take_back_services(game, poorer, "Work lost to levies") if poorer else {}


def war_rate(world: World, domain: DomainId) -> int:
    """A month in which the domain was at war at all is paid at war rates."""
    at_war = world.get(Assessment, domain).at_war or is_at_war(world, domain)
    return world.one(DominionSettings).war_wages if at_war else 1


def levy_terms(game: Game, muster: Muster) -> WorkLost:
    domain = muster.domain
    if muster.due > game.week:
        return WorkLost(None)
    purse = _charge_for_levies(game, [domain]).get(domain)
    share, overspent = 1 - share_at_work(game, domain), game.get(Assessment, domain).overspent
    return WorkLost(share, overspent, changes=[purse] if purse else [])


def notice_levies(game: Game, edited: Edited) -> None:
    """Any system can raise levies, and only an order's net result tells that from a split."""
    if not edited.touches(Force):
        return
    raised: Counter[DomainId] = Counter()
    for edit in edited.of(Force, Muster):
        if edit.kind is Force:
            for force, sign in ((edit.after, 1), (edit.before, -1)):
                if isinstance(force, Force):
                    raised[force.domain] += sign * heads(u for u in force.units if u.levy)
        elif late := _arrived_for_next_month(game, edit):
            raised[late.domain] -= heads(late.units)
    _charge_for_levies(game, (domain for domain, more in raised.items() if more > 0))


def _arrived_for_next_month(game: Game, edit: Edit) -> Muster | None:
    """Recruits who are due on a month's first day become a force just before the date moves."""
    muster = edit.before
    if edit.after is None and isinstance(muster, Muster) and muster.is_levy:
        return muster if muster.due == game.week + 1 and muster.due % MONTH == 0 else None
    return None
