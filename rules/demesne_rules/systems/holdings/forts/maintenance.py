"""Exhaustion, and the maintenance that cures it."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.systems.holdings.forts.forts import Fort, Holding, fort_meant, forts_of
from demesne_rules.systems.holdings.settings import in_copper
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.influence import influence_left


def maintenance_of(world: World, fort: Fort) -> int:
    """What one Exhaustion costs."""
    price = in_copper(world, fort.plan(world).price)
    return price * world.tables(HoldingsTables).maintenance_percent // 100


def exhaust(game: Game, fort: Fort) -> list[Line]:
    worn = game.put(fort.with_(exhaustion=fort.exhaustion + 1))
    lines = _repair(game, worn) if game.get(Holding, fort.domain).pays_maintenance else []
    if (now := game.get(Fort, fort.hex)).exhaustion:
        lines.append(Line("Owed", gp(now.exhaustion * maintenance_of(game, now)), "/fort maintain"))
    return lines + _influence_lines(game, fort, now)


def pay_overdue_maintenance(game: Game) -> None:
    """The standing order also pays what the treasury could not meet when it fell due."""
    for domain in sorted({fort.domain for fort in game.all(Fort) if fort.exhaustion}):
        paying = game.get(Holding, domain).pays_maintenance
        if paying and (lines := _mend(game, forts_of(game, domain))):
            title = f"{name_of(game, domain)}: overdue maintenance is paid"
            game.tell(court(domain), Report(title, lines=lines))


def _mend(game: Game, forts: list[Fort]) -> list[Line]:
    lines = []
    for fort in forts:
        lines += _repair(game, fort)
        lines += _influence_lines(game, fort, game.get(Fort, fort.hex))
    return lines


def _repair(game: Game, fort: Fort) -> list[Line]:
    """Pay off as many as the treasury can. It is not optional, so any cash will do."""
    cost, cash = maintenance_of(game, fort), game.get(Treasury, fort.domain).cash
    # A house rule can make it free.
    if not (cured := min(fort.exhaustion, cash // cost) if cost else fort.exhaustion):
        return []
    game.put(fort.with_(exhaustion=fort.exhaustion - cured))
    working = f"{cured} Exhaustion × {gp(cost)}"
    paid = move_cash(game, fort.domain, -cured * cost, f"Maintenance of {fort.name}", working)
    return [paid.line(f"{gp(cured * cost)} for {fort.spoken} in {fort.hex}")]


def _influence_lines(world: World, old: Fort, new: Fort) -> list[Line]:
    before, after = influence_left(world, old), influence_left(world, new)
    if before == after:
        return []
    note = "below 0 it defends nothing" if after < 0 else ""
    return [Line(f"Influence of {new.name}", f"{before} → {after}".replace("-", "−"), note)]


class Maintain(RulerOrder, tag="holdings-maintain"):
    """Pays what is owed on one fort or on all; or sets the standing order to pay at once."""

    fort: str | None = None
    automatic: bool | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        forts = [fort_meant(game, domain, self.fort)] if self.fort else forts_of(game, domain.id)
        worn, lines = [fort for fort in forts if fort.exhaustion], []
        if self.automatic is not None:
            game.put(game.get(Holding, domain.id).with_(pays_maintenance=self.automatic))
            lines.append(Line("Maintenance", "paid when due" if self.automatic else "left to you"))
        if self.automatic is not False:
            lines += _mend(game, worn)
        if not lines:
            if not worn:
                raise Refusal("No maintenance is owed.")
            cost, cash = (
                min(maintenance_of(game, f) for f in worn),
                game.get(Treasury, domain.id).cash,
            )
            raise Refusal(f"The least repair costs {gp(cost)} and the treasury holds {gp(cash)}.")
        if owed := sum(f.exhaustion * maintenance_of(game, f) for f in forts_of(game, domain.id)):
            lines.append(Line("Still owed", gp(owed)))
        game.tell(court(domain.id), Report("Maintenance", lines=lines))
        return f"{domain.name} saw to the maintenance of its forts."
